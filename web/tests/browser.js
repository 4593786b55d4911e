// Starts Chromium: the one on PATH, or the program that CHROMIUM names.

import { execSync } from "node:child_process";
import { chromium } from "playwright-core";

const QUIET = ["background-networking", "component-update", "sync", "quic"];

export function launch() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
    args: [...QUIET.map((feature) => `--disable-${feature}`), "--no-first-run"],
  });
}
