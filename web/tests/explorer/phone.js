// Fingers, on a small screen.

import assert from "node:assert/strict";
import { mates, PHONE, visit } from "../visit.js";

const KINGS = "?fen=k7/8/8/8/4A3/3K4/8/8+b";
const onPhone = { viewport: PHONE };

async function assertInSight({ box }, { width, height }, names) {
  for (const name of names) {
    const { top, right, bottom } = await box(name);
    assert.ok(
      top >= 0 && right <= width && bottom <= height,
      `${name} ends at ${right}, ${bottom}`,
    );
  }
}

visit(
  "taps and swipes only read",
  KINGS,
  async (it) => {
    const before = await it.fen();
    await it.tap("a8", "e4", "d3", "h7");
    await it.sees("#why", "h7 is check");
    await assertInSight(it, PHONE, ["#board", "#reasons", "#tray"]);
    await it.swipe("e4", "e7");
    assert.equal(await it.fen(), before);
  },
  onPhone,
);

visit(
  "a finger edits with the tray",
  "",
  async (it) => {
    await it.tap(".word", "e4", "g5", "[aria-label='Add a black rook']", "a8");
    assert.equal(await it.fen(), "r7/8/8/6A1/8/3K4/8/8 b - - 0 1");
    await it.tap(".word:last-child", "g5", ".word", "d3");
    await it.swipe("d3", "d6");
    assert.equal(await it.fen(), "r7/8/3K4/8/8/8/8/8 b - - 0 1");
    assert.ok((await it.page.evaluate(() => document.documentElement.scrollWidth)) <= 320);
  },
  { viewport: { ...PHONE, width: 320 } },
);

visit(
  "a tap on the map of mates places no king until asked",
  "?view=mate",
  async (it) => {
    await it.sees("#verdict", "Choose a square");
    await it.tap("h8");
    assert.equal((await it.men()).length, 2);
    await assertInSight(it, PHONE, ["#place", "#actions"]);
    await it.tap("#place");
    await it.sees("#verdict", "White mates in");
  },
  onPhone,
);

visit(
  "a finger plays a game",
  mates("8/5P1k/5K2/8/8/8/8/8 w", "&play=white"),
  async (it) => {
    await it.tap("f6", "f7", "f8", "[aria-label='Promote to a white knight']");
    await it.sees("#slip", "f8=N+ gives away the win");
  },
  onPhone,
);

const SIDEWAYS = { ...PHONE, width: 640, height: 360 };

visit(
  "all eight ranks show in landscape",
  KINGS,
  async (it) => {
    await it.tap("h7");
    await assertInSight(it, SIDEWAYS, ["#board", "#reasons", "#tray"]);
  },
  { viewport: SIDEWAYS },
);
