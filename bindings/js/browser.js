// The WebAssembly is in a script, so that no bundler has a file to find or a promise to await.

import { initSync } from "./dist/amazon_chess.js";
import base64 from "./dist/module.js";

const text = atob(base64);
const module = new Uint8Array(text.length);
for (let i = 0; i < text.length; i++) module[i] = text.charCodeAt(i);
initSync({ module });

export * from "./dist/amazon_chess.js";
