// Runs the WebAssembly build on every row of `amazon vectors`: node wasm.js MODULE VECTORS
const assert = require("node:assert");
const fs = require("node:fs");

const [path, vectors] = process.argv.slice(2);
const bytes = fs.readFileSync(path);
assert.ok(bytes.length < 32 * 1024, `the module has ${bytes.length} bytes`);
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
assert.strictEqual(core.matches_reference(), 1);
console.log(`wasm32: ${bytes.length} bytes, and every answer is right`);
