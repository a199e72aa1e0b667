// Setting: drawing givens and clues.

import type { Board, Kind } from "../replies.js";
import { area, button, capitalised, input, make, part, select } from "../shell/dom.js";
import { attempt } from "../shell/faults.js";
import { analyse } from "./analysis.js";
import { grid, selection } from "./board.js";
import type { Mode } from "./main.js";
import { edit, fault, quick, replace } from "./state.js";

const REGION: Kind = {
  name: "region",
  rule: "A region has as many cells as a row. Any that it cuts into is rubbed out.",
  isGlobal: false,
  takesNumber: false,
};

const [menu, number] = [select("kind"), input("number")];
const credits = [input("title-field"), input("author-field"), area("description-field")] as const;

let kinds: Kind[] = [];
/** What is drawn, if it is not givens. */
let tool: Kind | undefined;
let size = 9;

const change = (how: (puzzle: string) => Promise<string>): Promise<boolean> =>
  edit(async ({ puzzle }) => ({ puzzle: await how(puzzle) }));

const titleOf = (kind: Kind): string => capitalised(kind.name.replaceAll("-", " "));

function drawClue(): void {
  const [cells, kind, text] = [selection(), tool?.name, number.value];
  if (kind) void change((puzzle) => quick.draw(puzzle, cells, kind, text));
}

function choose(name: string): void {
  tool = kinds.find((kind) => kind.name === name);
  const radios = Array.from(part("tools").querySelectorAll("input"));
  radios.forEach((radio) => (radio.checked = radio.value === name));
  menu.value = radios.some((radio) => radio.checked) ? "" : name;
  number.value = "";
  part("drawing").hidden = !tool;
  part("numbered").hidden = !tool?.takesNumber;
  part("how").textContent = `Drag through cells${tool?.takesNumber ? ", and then type any number" : ""}. ${tool?.rule}`;
}

export async function offerKinds(): Promise<void> {
  kinds = [...(await quick.kinds()), REGION];
  for (const kind of kinds) {
    if (!kind.isGlobal) {
      menu.append(new Option(titleOf(kind), kind.name));
      continue;
    }
    const box = make("input", { type: "checkbox", value: kind.name });
    box.addEventListener("change", () => void change((puzzle) => quick.draw(puzzle, new Uint32Array(), kind.name, "")));
    part("globals").append(make("label", { title: kind.rule }, box, titleOf(kind)));
  }
}

function clueItem(clue: string, index: number): HTMLElement {
  const remove = make("button", { "aria-label": `Remove ${clue}` }, "×");
  remove.addEventListener("click", () => {
    remove.disabled = true;
    part("clues").parentElement?.querySelector("summary")?.focus();
    void change((puzzle) => quick.remove(puzzle, index));
  });
  return make("li", {}, clue, remove);
}

function show(board: Board): void {
  size = board.symbols.length;
  part("globals")
    .querySelectorAll("input")
    .forEach((box) => (box.checked = board.clues.includes(box.value)));
  part("clues").replaceChildren(...board.clues.map(clueItem));
  [board.title, board.author, board.description].forEach((text, index) => {
    const field = credits[index];
    if (field && field !== document.activeElement) field.value = text;
  });
  void attempt(fault, analyse);
}

part("tools").addEventListener("change", ({ target }) => choose((target as HTMLInputElement).value));
grid.addEventListener("selected", () => (number.value = ""));
grid.addEventListener("stroke", () => part("drawing").checkVisibility() && drawClue());
number.addEventListener("input", () => selection().length > 0 && drawClue());
button("draw", drawClue);
button("blank", () => attempt(fault, async () => replace(await quick.blank(size))));
part("credits").addEventListener("change", () => {
  const [title, author, description] = credits.map((field) => field.value) as [string, string, string];
  void change((puzzle) => quick.describe(puzzle, title, author, description));
});

/** With a tool that takes a number, what is typed on the grid goes to that. */
function type(key: string): boolean {
  const isNumeral = /^[\dxv]$/i.test(key) || (key === "Backspace" && number.value !== "");
  if (!tool?.takesNumber || !isNumeral) return false;
  number.value = key === "Backspace" ? number.value.slice(0, -1) : /\d/.test(key) ? number.value + key : key;
  drawClue();
  return true;
}

export const set: Mode = {
  show,
  enter(digit) {
    const cells = selection();
    if (digit === 0 && tool) void change((puzzle) => quick.erase(puzzle, cells));
    else if (digit > 9 || !type(String(digit))) void change((puzzle) => quick.give(puzzle, cells, digit));
  },
  press(key) {
    if (key === "Enter") drawClue();
    return key === "Enter" || type(key);
  },
};
