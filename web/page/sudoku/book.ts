// A book: the form writes a book's file, which can also be edited by hand.

import { area, button, capitalised, dialog, find, part } from "../shell/dom.js";
import { attempt, describe } from "../shell/faults.js";
import { download } from "../shell/files.js";
import { openPuzzles } from "./files.js";
import { printer, store } from "./state.js";

const field = area("book-file");

/** A string of JSON is also one of TOML. */
const quoted = JSON.stringify;

function fileOfForm(): string {
  const { state } = store;
  const section = (count: string, ...lines: string[]): string[] =>
    Number(count) > 0 ? ["", "[[section]]", `count = ${Number(count)}`, ...lines] : [];
  const difficulties = (["easy", "medium", "hard", "diabolical"] as const).flatMap((name) =>
    section(state[name], `difficulty = "${name}"`, `symmetry = "rotate180"`),
  );
  const variants = (["killer", "thermo", "jigsaw"] as const).flatMap((name) =>
    section(state[name], `title = "${capitalised(name)}"`, `variant = "${name}"`),
  );
  return [
    "format = 1",
    `title = ${quoted(state.bookTitle)}`,
    `author = ${quoted(state.bookAuthor)}`,
    `paper = ${quoted(state.bookPaper)}`,
    `large = ${state.bookIsLarge}`,
    `seed = ${quoted(state.bookSeed.trim())}`,
    ...difficulties,
    ...variants,
    ...(state.bookHasOpen ? ["", "[[section]]", `files = ["open puzzles"]`] : []),
    "",
  ].join("\n");
}

function show(): void {
  const { bookFile } = store.state;
  if (field !== document.activeElement) field.value = bookFile || fileOfForm();
  find("book-form", HTMLFieldSetElement).disabled = bookFile !== "";
  part("book-revert").hidden = bookFile === "";
  find("book-details", HTMLDetailsElement).open ||= bookFile !== "";
  part("book-said").textContent = "";
}

const book = dialog("book", () =>
  attempt(part("book-fault"), async () => {
    part("book-said").textContent = "";
    const [pdf, notes] = await printer.run("Making the book", (call) =>
      call.book(field.value, openPuzzles().join("\n")),
    );
    download("book.pdf", pdf);
    part("book-said").textContent = "It is ready.";
    part("book-fault").append(...notes.map((message) => describe({ message }, "warning")));
  }),
);
field.addEventListener("input", () => store.set({ bookFile: field.value }));
book.addEventListener("input", show);
button("book-show", show);
button("book-revert", () => {
  store.set({ bookFile: "" });
  show();
});
