// Edits that wait for the engine, each of which must start from the result of the one before.

import { attempt } from "./faults.js";

let queue = Promise.resolve(true);

/** Does some work after all that was given here before it, and shows any fault in `place`. */
export function inTurn(place: HTMLElement, work: () => Promise<unknown>): Promise<boolean> {
  queue = queue.then(() => attempt(place, work));
  return queue;
}
