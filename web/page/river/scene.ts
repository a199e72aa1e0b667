// The library's picture of a river, made into buttons, and moved smoothly from one position to the next.

import { draw, isCalm, part } from "../shell/dom.js";

const frame = part("scene");

const pieces = (): SVGElement[] => Array.from(frame.querySelectorAll<SVGElement>("[data-at]"));

const placeOf = (piece: SVGElement): string =>
  piece.getAttribute("transform")?.replace(" ", "px,").replace(")", "px)") ?? "";

/** Shows a picture. Travellers who are where the boat is can be pressed, if it `isLive`. */
export function showScene(picture: string, isLive: boolean, milliseconds: number): void {
  const [before, focused] = [new Set(pieces()), document.activeElement];
  draw(frame, picture);
  const unmatched = new Set(pieces());
  frame.classList.toggle("tall", unmatched.size > 16);
  for (const piece of frame.querySelectorAll<SVGElement>("[data-kind]")) {
    const isAtHand = isLive && piece.dataset["at"] !== "away";
    piece.setAttribute("role", isAtHand ? "button" : "img");
    if (isAtHand) piece.tabIndex = 0;
  }
  // Each piece comes from one of its kind: one that has not moved if it can, and the one that was pressed last of all.
  const tests = [
    (old: SVGElement, piece: SVGElement) => old !== focused && old.ariaLabel === piece.ariaLabel,
    () => true,
  ];
  for (const isLike of tests) {
    for (const piece of unmatched) {
      const old = [...before].find((it) => it.dataset["kind"] === piece.dataset["kind"] && isLike(it, piece));
      if (!old) continue;
      before.delete(old);
      unmatched.delete(piece);
      if (old === focused) piece.focus({ preventScroll: true });
      const transform = [placeOf(old), placeOf(piece)];
      if (!isCalm()) piece.animate({ transform }, { duration: milliseconds, easing: "ease-in-out" });
    }
  }
}

/** Tells of each press on a traveller: their kind, and 1 if they get in or -1 if they get out. */
export function onBoarding(board: (kind: number, change: number) => unknown): void {
  const press = (event: Event): void => {
    const piece = event.target instanceof Element && event.target.closest<SVGElement>("[role=button]");
    if (!piece) return;
    event.preventDefault();
    void board(Number(piece.dataset["kind"]), piece.dataset["at"] === "boat" ? -1 : 1);
  };
  frame.addEventListener("click", press);
  frame.addEventListener("keydown", (event) => [" ", "Enter"].includes(event.key) && press(event));
}
