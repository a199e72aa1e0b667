// Saying what went wrong, beside whatever caused it.

import type { Fault } from "../replies.js";
import { make } from "./dom.js";

export class Refusal extends Error {
  constructor(readonly fault: Fault) {
    super(fault.message);
  }
}

/** Work that was ended: by the user, or else by newer work. */
export class Stopped extends Error {
  constructor(readonly isByUser: boolean) {
    super("Stopped.");
  }
}

export function describe({ message, help, place }: Fault, level = "error"): HTMLElement {
  const where = place ? `line ${place.line}, column ${place.column}: ` : "";
  const box = make("div", { class: `fault ${level}` }, make("p", {}, make("b", {}, `${level}: `), where + message));
  if (place) {
    const [before, at, after] = place.parts;
    box.append(make("pre", {}, before, make("mark", {}, at || " "), after));
  }
  if (help) box.append(make("p", {}, make("b", {}, "help: "), help));
  return box;
}

/** Does some work, and shows in `place` why it failed if it did. Says whether it went well. */
export async function attempt(place: HTMLElement, work: () => Promise<unknown>): Promise<boolean> {
  place.replaceChildren();
  try {
    await work();
    return true;
  } catch (error) {
    if (!(error instanceof Stopped)) {
      place.replaceChildren(describe(error instanceof Refusal ? error.fault : { message: String(error) }));
    } else if (error.isByUser) {
      place.replaceChildren(make("p", { class: "quiet" }, error.message));
    }
    place.firstElementChild?.scrollIntoView({ block: "nearest" });
    return false;
  }
}
