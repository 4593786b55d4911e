// The packed JavaScript package under bundlers with their default settings. PROJECT names a folder in
// which the package and the bundlers are installed.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { after, test } from "node:test";
import { launch } from "./browser.js";

const root = process.env.PROJECT;
const load = (name) => import(createRequire(`${root}/`).resolve(name));
const ANSWER = "5,21,0,29";

writeFileSync(`${root}/index.html`, '<body><script type="module" src="main.js"></script>');
writeFileSync(
  `${root}/main.js`,
  `import { amazonCheckmate } from "amazon-chess";
   console.log((globalThis.answer = amazonCheckmate("d3", "e4").join()));`,
);

const browser = await launch();
after(() => browser.close());

async function answerOf(open) {
  const page = await browser.newPage();
  await open(page);
  return (await page.waitForFunction("globalThis.answer")).jsonValue();
}

test("esbuild, for a page and for Node", async () => {
  const { build } = await load("esbuild");
  const bundle = { entryPoints: [`${root}/main.js`], bundle: true };
  await build({ ...bundle, outfile: `${root}/page.js` });
  const content = readFileSync(`${root}/page.js`, "utf8");
  assert.equal(await answerOf((page) => page.addScriptTag({ content })), ANSWER);
  await build({ ...bundle, outfile: `${root}/node.cjs`, platform: "node" });
  assert.equal(execFileSync("node", [`${root}/node.cjs`], { encoding: "utf8" }).trim(), ANSWER);
});

for (const name of ["vite6", "vite7"]) {
  test(`${name}, as a dev server and as a build`, async () => {
    const vite = await import(`${root}/node_modules/${name}/dist/node/index.js`);
    const options = { root, configFile: false, logLevel: "error" };
    await vite.build(options);
    const servers = [
      await (await vite.createServer(options)).listen(),
      await vite.preview(options),
    ];
    try {
      for (const server of servers) {
        assert.equal(await answerOf((page) => page.goto(server.resolvedUrls.local[0])), ANSWER);
      }
    } finally {
      await Promise.all(servers.map((server) => server.close()));
    }
  });
}
