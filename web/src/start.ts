// Loads the explorer, and says so if that fails.

import { byId } from "./dom";

import("./main").then(
  () => byId("loading").remove(),
  (error: Error) => {
    byId("loading").textContent =
      `The explorer could not load its WebAssembly (${error.message}). ` +
      "Reload the page, or try a newer browser.";
  },
);
