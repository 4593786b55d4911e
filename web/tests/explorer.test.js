// Drives the built page in a browser.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { preview } from "vite";
import { launch } from "./browser.js";

const PUZZLE = "8/8/8/8/4A3/3K4/8/8 b - - 0 1";
let server, browser;

before(async () => {
  server = await preview({ preview: { host: "127.0.0.1", port: 0 } });
  browser = await launch();
});

after(() => Promise.all([browser?.close(), server.close()]));

/** A test on a new page, which must throw nothing and ask no other server. */
function onPage(name, body, { query = "", ...options } = {}) {
  test(name, async () => {
    const [page, home, faults] = [await browser.newPage(options), server.resolvedUrls.local[0], []];
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => faults.push(error));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(home) || faults.push(request.url()));
    await page.goto(home + query);
    await page.waitForSelector(".cell .man");
    const cell = (square) => page.locator(`[data-square=${square}]`);
    await body({
      page,
      cell,
      fen: () => page.inputValue("#fen"),
      counts: async () => (await page.locator("#counts b").allTextContents()).map(Number),
      sees: (id, hasText) => page.locator(id, { hasText }).waitFor(),
    });
    assert.deepEqual(faults, []);
    await page.close();
  });
}

onPage(
  "the counts follow a drag, a link shares it, and Back undoes it",
  async ({ page, cell, fen, counts, sees }) => {
    assert.deepEqual(await counts(), [5, 21, 0, 29]);
    await cell("h7").hover();
    await sees("#why", "h7 is check: attacked by the amazon on e4");
    await cell("d3").dragTo(cell("a1"));
    await cell("e4").hover();
    await page.mouse.down();
    await cell("g5").hover();
    assert.deepEqual(await counts(), [0, 29, 1, 29]);
    await page.mouse.up();
    await page.reload();
    await sees("#counts b >> nth=2", "1");
    assert.equal(await fen(), "8/8/8/6A1/8/8/8/K7 b - - 0 1");
    await page.goBack();
    await page.goBack();
    await sees("#counts b >> nth=0", "5");
    assert.equal(await fen(), PUZZLE);
  },
);

onPage(
  "a bad position gets a message, and the last good one stays",
  async ({ page, cell, counts, sees }) => {
    await sees("#message", "8 ranks");
    await page.fill("#fen", "8/8/8/8/8/8/8/Kk6 w");
    await page.press("#fen", "Enter");
    await sees("#message", "kings cannot touch");
    await cell("d3").dragTo(page.locator("h1"));
    await sees("#message", "no white king");
    assert.deepEqual(await counts(), [5, 21, 0, 29]);
    await page.fill("#fen", "k7/8/8/8/8/8/5PPP/r5K1 w");
    await page.press("#fen", "Enter");
    await page.check("[name=king][value=white]");
    assert.equal(await cell("g1").getAttribute("aria-label"), "g1, white king, checkmate");
    assert.equal(await page.textContent("#message"), "");
  },
  { query: "?fen=8/8" },
);

onPage("the keyboard moves, adds and removes men", async ({ page, cell, fen }) => {
  await cell("e4").focus();
  for (const key of "Enter ArrowUp Enter ArrowRight r ArrowRight N Delete".split(" ")) {
    await page.keyboard.press(key);
  }
  assert.equal(await fen(), "8/8/8/4Ar2/8/3K4/8/8 b - - 0 1");
});

onPage(
  "taps do the same on a phone",
  async ({ page, cell, fen, sees }) => {
    for (const target of [cell("e4"), cell("g5"), page.getByLabel("Add a black rook"), cell("a8")])
      await target.tap();
    assert.equal(await fen(), "r7/8/8/6A1/8/3K4/8/8 b - - 0 1");
    for (const target of [cell("g5"), page.getByText("Remove", { exact: true }), cell("h1")])
      await target.tap();
    await sees("#why", "h1 is safe");
    assert.equal(await fen(), "r7/8/8/8/8/3K4/8/8 b - - 0 1");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  },
  { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true, colorScheme: "dark" },
);

onPage("the mate view plays the best line", async ({ page, cell, sees }) => {
  await page.check("[name=view][value=mate]");
  await sees("#verdict", "Choose a square");
  await cell("h8").click();
  await sees("#verdict", "White mates in");
  const verdict = await page.textContent("#verdict");
  await page.click("#play");
  await sees("#verdict", "Black is checkmated");
  await page.goBack();
  await sees("#verdict", verdict);
});

onPage(
  "the visitor defends against the tables",
  async ({ page, cell, sees }) => {
    await sees("#verdict", "White mates in 2");
    await page.click("#defend");
    await sees("#moves", "Kh6");
    await cell("h7").dragTo(cell("h8"));
    await sees("#message", "h7h8 is illegal");
    await cell("h7").dragTo(cell("h6"));
    await sees("#verdict", "Black is checkmated");
  },
  { query: "?fen=8/5P1k/5K2/8/8/8/8/8+w&variant=chess&view=mate" },
);

onPage(
  "the page answers while tables are made",
  async ({ cell, sees }) => {
    await sees("#verdict", "Making the table");
    await cell("h4").press("R");
    await sees("#verdict", "up to four men");
  },
  { query: "?fen=k7/p7/8/8/8/8/P7/K7+w&view=mate" },
);
