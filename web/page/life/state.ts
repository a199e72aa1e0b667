// What the parts of the Life page share.

import { part } from "../shell/dom.js";
import { Engine } from "../shell/engine.js";
import { Store } from "../shell/store.js";

/** The pattern is kept as it was last edited, with the generation that it has been run to. */
export const store = await Store.open(
  "life",
  { pattern: "", generation: "0", step: "1", rate: "30" },
  {
    tool: "move",
    draft: "",
    draftRule: "",
    soupSide: "256",
    soupDensity: "50",
    soupSeed: "",
    soupWraps: true,
    saveAs: "rle",
  },
);

/** Holds the running pattern. It works only in short slices, and so is never stopped. */
export const session = new Engine("life");
/** Does whatever cannot be sliced. */
export const helper = new Engine("life");

export const fault = part("fault");
