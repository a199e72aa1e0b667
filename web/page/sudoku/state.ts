// What the parts of the Sudoku page share.

import { part } from "../shell/dom.js";
import { Engine } from "../shell/engine.js";
import { Store } from "../shell/store.js";
import { inTurn } from "../shell/turns.js";
import { Undo } from "../shell/undo.js";

/** From `quandary sudoku generate --difficulty medium --symmetry rotate180 --seed 1`. */
const FIRST = ".98..7...3..1.89.......43..1....52...6.8.3.5...76....3..67.......45.6..2...2..87.";

export const store = await Store.open(
  "sudoku",
  { puzzle: FIRST, progress: "", mode: "play", step: 0, human: true, showsCandidates: true },
  {
    draft: "",
    saveAs: "pdf",
    newStyle: "classic",
    newDifficulty: "medium",
    newSize: "9",
    newSymmetry: "rotate180",
    newSeed: "",
    bookTitle: "Sudoku",
    bookAuthor: "",
    bookPaper: "a4",
    bookSeed: "1",
    bookIsLarge: false,
    bookHasOpen: false,
    easy: "8",
    medium: "8",
    hard: "4",
    diabolical: "0",
    killer: "0",
    thermo: "0",
    jigsaw: "0",
    /** Empty, unless the book's file has been edited by hand. */
    bookFile: "",
  },
);

/** Edits and draws. */
export const quick = new Engine("sudoku").call;
/** Thinks about the puzzle as it is, and is cut short by any change to that. */
export const thinker = new Engine("sudoku");
/** Reads and makes puzzles. */
export const maker = new Engine("sudoku");
export const batch = new Engine("batch");
export const printer = new Engine("print");

export const fault = part("fault");

export type Position = Record<"puzzle" | "progress", string>;

const position = (): Position => ({ puzzle: store.state.puzzle, progress: store.state.progress });

let refresh = (): Promise<void> => Promise.resolve();

/** Says how the page is brought up to date. */
export function onChange(show: () => Promise<void>): void {
  refresh = show;
}

async function moveTo(next: Position): Promise<void> {
  store.set({ ...next, ...(next.puzzle === store.state.puzzle ? {} : { step: 0 }) });
  await refresh();
}

const undo = new Undo(position, moveTo, (work) => inTurn(fault, work));

/** Makes a change that can be undone. */
export function edit(change: (now: Position) => Promise<Partial<Position>>): Promise<boolean> {
  return inTurn(fault, async () => {
    const now = position();
    const next = { ...now, ...(await change(now)) };
    if (next.puzzle !== now.puzzle || next.progress !== now.progress) undo.remember();
    await moveTo(next);
  });
}

export const replace = (puzzle: string): Promise<boolean> => edit(async () => ({ puzzle, progress: "" }));

/** Says how things stand, in a line. */
export function tell(text: string, mood: "" | "good" | "bad" = ""): void {
  Object.assign(part("verdict"), { textContent: text, className: `verdict ${mood}` });
}
