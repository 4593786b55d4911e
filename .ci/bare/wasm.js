// Runs the WebAssembly build on every row of `amazon vectors`: node wasm.js MODULE VECTORS FORM
// The form is `scalar` for the core alone, and `simd128` for the whole crate, which is then timed.
const assert = require("node:assert");
const fs = require("node:fs");

const [path, vectors, form] = process.argv.slice(2);
const bytes = fs.readFileSync(path);
assert.ok(form === "simd128" || bytes.length < 32 * 1024, `the module has ${bytes.length} bytes`);
const core = /** @type {Record<string, Function>} */ (
  new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports
);

/** @type {(square: string) => number} */
const index = (square) => square.charCodeAt(0) - 97 + 8 * (Number(square[1]) - 1);
const rows = fs.readFileSync(vectors, "utf8").trim().split("\n").slice(1);
assert.strictEqual(rows.length, 4032);
for (const row of rows) {
  const [king, amazon, ...counts] = row.split(",");
  const packed = core.counts(index(king), index(amazon));
  assert.deepStrictEqual(
    [0, 8, 16, 24].map((shift) => String((packed >> shift) & 255)),
    counts.slice(0, 4),
    row,
  );
}
assert.strictEqual(core.runs_simd128(), Number(form === "simd128"));
assert.strictEqual(core.matches_reference(), 1);
console.log(`wasm32, ${form}: ${bytes.length} bytes, and every answer is right`);

for (const job of form === "simd128" ? ["batch_counts", "perft"] : []) {
  const best = [Infinity, Infinity];
  for (let round = 0; round < 40; round++) {
    const began = performance.now();
    const items = core[job](round % 2);
    best[round % 2] = Math.min(best[round % 2], (1e6 * (performance.now() - began)) / items);
  }
  console.log(`${job}: ${best[0].toFixed(2)} ns an item, and ${best[1].toFixed(2)} in scalar code`);
}
