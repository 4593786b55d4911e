// Starts Chromium, or Firefox if BROWSER is "firefox". CHROMIUM or FIREFOX may name the program.

import { execSync } from "node:child_process";
import puppeteer from "puppeteer-core";

const QUIET = ["background-networking", "component-update", "sync", "quic"];

const onPath = (...names) =>
  execSync(names.map((name) => `command -v ${name}`).join(" || "))
    .toString()
    .trim();

export function launch() {
  if (process.env.BROWSER === "firefox") {
    const executablePath = process.env.FIREFOX ?? onPath("firefox-esr", "firefox");
    return puppeteer.launch({ browser: "firefox", executablePath });
  }
  const args = [...QUIET.map((feature) => `--disable-${feature}`), "--no-first-run"];
  // Chromium's sandbox refuses to start as root.
  if (process.getuid?.() === 0) args.push("--no-sandbox");
  return puppeteer.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium"), args });
}
