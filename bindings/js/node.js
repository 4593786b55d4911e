import { readFileSync } from "node:fs";
import { initSync } from "./dist/amazon_chess.js";

initSync({
  module: readFileSync(new URL("./dist/amazon_chess_bg.wasm", import.meta.url)),
});

export * from "./dist/amazon_chess.js";
