/// <reference lib="esnext.disposable" />

export * from "./dist/amazon_chess.js";
