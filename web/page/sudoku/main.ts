// Sudoku: the grid and the digits, which each mode uses in its own way.

import type { Board } from "../replies.js";
import { button, items, make, part, say } from "../shell/dom.js";
import { describe } from "../shell/faults.js";
import { inTurn } from "../shell/turns.js";
import { grid, showGrid } from "./board.js";
import "./book.js";
import { explain } from "./explain.js";
import { play } from "./play.js";
import { offerKinds, set } from "./set.js";
import { fault, onChange, quick, store, thinker } from "./state.js";
import { showWords } from "./words.js";

export interface Mode {
  /** Follows each change of the puzzle, the progress or the mode. */
  show(board: Board): void;
  /** A digit from 1, or 0 to erase, for the selected cells. */
  enter(digit: number, isShifted: boolean): void;
  /** Has the first chance at a key on the grid, and says whether it took it. */
  press(key: string): boolean;
}

const modeName = (): string => (["explain", "set"].includes(store.state.mode) ? store.state.mode : "play");
const mode = (): Mode => ({ explain, set })[modeName()] ?? play;

let symbols: string[] = [];

function showKeypad(next: string[]): void {
  if (next.join() === symbols.join()) return;
  symbols = next;
  const keys = symbols.map((symbol, index) => {
    const key = make("button", {}, symbol);
    key.addEventListener("click", (event) => mode().enter(index + 1, event.shiftKey));
    return key;
  });
  part("keypad").replaceChildren(...keys);
}

async function refresh(): Promise<void> {
  const { puzzle, progress } = store.state;
  thinker.cancel();
  for (const element of document.querySelectorAll<HTMLElement>("[data-modes]")) {
    element.hidden = !element.dataset["modes"]?.includes(modeName());
  }
  const board = await quick.view(puzzle, mode() === play ? progress : "", new Uint32Array());
  showGrid(board.picture, board.labels);
  showKeypad(board.symbols);
  showWords();
  say(part("title"), (board.title || "Sudoku") + (board.author && `, by ${board.author}`));
  say(part("description"), board.description);
  part("rules").replaceChildren(...items(board.rules));
  part("warnings").replaceChildren(...board.warnings.map((message) => describe({ message }, "warning")));
  mode().show(board);
}

/** The digit of a key, and whether Shift has a meaning of its own, which it has not where digits need it. */
function digitOf({ key, code, shiftKey }: KeyboardEvent): [digit: number, isShifted: boolean] | undefined {
  const isLetter = /^[a-z]$/i.test(key);
  const typed = symbols.indexOf(key.toUpperCase()) + 1;
  if (typed > 0) return [typed, shiftKey && isLetter];
  if (isLetter && symbols.includes("10") && parseInt(key, 36) <= symbols.length) return [parseInt(key, 36), shiftKey];
  if (["Backspace", "Delete", "0", "."].includes(key)) return [0, false];
  const beneath = symbols.indexOf(code.replace("Digit", "")) + 1;
  return beneath > 0 ? [beneath, shiftKey] : undefined;
}

grid.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (mode().press(event.key)) return event.preventDefault();
  const digit = digitOf(event);
  if (!digit) return;
  event.preventDefault();
  mode().enter(...digit);
});
button("erase", () => mode().enter(0, false));

// A button that is pressed with the mouse leaves the keys with the grid.
part("panel").addEventListener("mousedown", (event) => {
  if (event.target instanceof HTMLButtonElement && grid.contains(document.activeElement)) event.preventDefault();
});
for (const id of ["top", "human", "true-candidates"]) {
  part(id).addEventListener("change", () => void inTurn(fault, refresh));
}
onChange(refresh);
await inTurn(fault, () => offerKinds().then(refresh));
