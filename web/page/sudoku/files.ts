// Opening, making and saving puzzles.

import type { Fault } from "../replies.js";
import { area, button, dialog, input, part, randomSeed, select } from "../shell/dom.js";
import { attempt, describe, Refusal } from "../shell/faults.js";
import { bytesOf, download, onArrival } from "../shell/files.js";
import { batch, fault, maker, printer, quick, replace, store } from "./state.js";

/** The file that was opened last, if it has several puzzles. */
let shelf: { file: Uint8Array; entries: (string | Fault)[] } | undefined;

const shelfNumber = input("shelf-number");

/** The puzzles of that file, or else the one that is shown. */
export const openPuzzles = (): string[] =>
  shelf?.entries.filter((entry) => typeof entry === "string") ?? [store.state.puzzle];

async function takeFromShelf(number: number): Promise<void> {
  const entry = shelf?.entries[number - 1];
  if (entry === undefined) return;
  shelfNumber.valueAsNumber = number;
  if (typeof entry === "string") await replace(entry);
  else fault.replaceChildren(describe(entry));
}

function shelve(next: typeof shelf, isCut = false): void {
  shelf = next;
  part("shelf").hidden = !shelf;
  const [count, faults] = [shelf?.entries.length ?? 0, shelf?.entries.filter((it) => typeof it !== "string") ?? []];
  shelfNumber.max = String(count);
  part("shelf-count").textContent = `of ${isCut ? "the first " : ""}${count.toLocaleString("en")}`;
  const first = faults.slice(0, 3).map((it) => describe(it as Fault));
  part("shelf-faults").replaceChildren(...first, faults.length > 3 ? `${faults.length - 3} more cannot be read.` : "");
}

async function open(source: File | string): Promise<void> {
  const file = await bytesOf(source);
  const opened = await maker.run("Reading", (call) => call.open(file.slice()));
  if ("book" in opened) {
    store.set({ bookFile: opened.book });
    return part("book-show").click();
  }
  const { entries, isCut } = opened;
  const first = entries.findIndex((entry) => typeof entry === "string");
  if (first < 0) throw new Refusal(entries[0] as Fault);
  shelve(entries.length > 1 ? { file, entries } : undefined, isCut);
  shelfNumber.valueAsNumber = first + 1;
  await replace(entries[first] as string);
}

/** Whatever goes wrong is shown in the dialog, beside the text. */
async function arrive(source: File | string): Promise<void> {
  if (typeof source === "string") store.set({ draft: source });
  if (await attempt(part("open-fault"), () => open(source))) opener.close();
  else if (!opener.open) opener.showModal();
}

const opener = dialog("open", () => arrive(store.state.draft));
onArrival(arrive);
button("as-text", () =>
  attempt(part("open-fault"), async () => store.set({ draft: await quick.write(store.state.puzzle, "toml") })),
);
shelfNumber.addEventListener("change", () => void takeFromShelf(shelfNumber.valueAsNumber));
button("shelf-next", () => takeFromShelf((shelfNumber.valueAsNumber % Number(shelfNumber.max)) + 1));
button("solve-all", () =>
  attempt(fault, async () => {
    const parts = await batch.run("Solving", (call) => call.solveAll(shelf?.file.slice() ?? new Uint8Array()));
    download("solutions.txt", ...parts);
  }),
);

const creator = dialog("new", () =>
  attempt(part("new-fault"), async () => {
    const { newStyle, newSize, newDifficulty, newSymmetry, newSeed } = store.state;
    const [size, isEmpty] = [Number(newSize), newStyle === "empty"];
    const puzzle = await maker.run("Making a puzzle", (call) =>
      isEmpty
        ? call.blank(size)
        : call.generate(newStyle, size, newDifficulty, newSymmetry, newSeed.trim() || randomSeed()),
    );
    if (isEmpty) store.set({ mode: "set" });
    shelve(undefined);
    await replace(puzzle);
    creator.close();
  }),
);
const offerDifficulty = (): void => void (select("difficulty").disabled = store.state.newStyle !== "classic");
creator.addEventListener("input", offerDifficulty);
offerDifficulty();

/** The names of the files that are text, by their formats. */
const TEXTS: Record<string, string> = {
  link: "link.txt",
  sudokupad: "link.txt",
  json: "sudoku.json",
  toml: "sudoku.toml",
  line: "sudoku.txt",
};

dialog("save", () =>
  attempt(part("save-fault"), async () => {
    const { puzzle, saveAs: format, human } = store.state;
    const name = TEXTS[format];
    if (name) return download(name, `${await quick.write(puzzle, format)}\n`);
    const file = await printer.run("Drawing", (call) =>
      format === "steps" ? call.handout(puzzle, human) : call.figure(puzzle, format),
    );
    download(format === "steps" ? "steps.pdf" : `sudoku.${format}`, file);
  }),
);

const preview = (): Promise<boolean> =>
  attempt(part("save-fault"), async () => {
    const [{ puzzle, saveAs: format }, written] = [store.state, area("written")];
    written.hidden = true;
    if (TEXTS[format]) Object.assign(written, { value: await quick.write(puzzle, format), hidden: false });
  });
button("save-show", preview);
select("format").addEventListener("change", () => void preview());
