import init from "./dist/amazon_chess.js";

await init();

export * from "./dist/amazon_chess.js";
