// The WebAssembly is in a script, so that no bundler has a file to find or a promise to await.

import { initSync } from "./dist/amazon_chess.js";
import hex from "./dist/module.js";

const digit = (code) => code - (code < 97 ? 48 : 87);
const module = new Uint8Array(hex.length / 2);
for (let i = 0; i < module.length; i++)
  module[i] =
    16 * digit(hex.charCodeAt(2 * i)) + digit(hex.charCodeAt(2 * i + 1));
initSync({ module });

export * from "./dist/amazon_chess.js";
