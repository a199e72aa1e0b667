// Playing: digits, pencil marks and hints.

import type { Board, Hint } from "../replies.js";
import { button, counted, make, part } from "../shell/dom.js";
import type { Calls } from "../shell/engine.js";
import { attempt } from "../shell/faults.js";
import { selection, showFigure, showGrid } from "./board.js";
import type { Mode } from "./main.js";
import { edit, fault, quick, store, tell, thinker } from "./state.js";
import { showWords, wordsOf } from "./words.js";

/** The hint for this position, and how much of it has been given away. */
let hint: (Hint & { strength: number }) | undefined;

const pencil = button("pencil", togglePencil);

function togglePencil(): void {
  pencil.ariaPressed = String(part("keypad").classList.toggle("pencil"));
}

function show(board: Board): void {
  hint = undefined;
  hintButton.textContent = "Hint";
  if (board.isSolved) tell("Solved.", "good");
  else if (board.blanks === 0) tell("The grid is full, but a rule is broken.", "bad");
  else tell(`${counted(board.blanks, "cell")} to go.`);
}

/** Shows any digits that are wrong, and says whether there were some. */
async function showMistakes(call: Calls<"sudoku">): Promise<boolean> {
  const { puzzle, progress } = store.state;
  const mistakes = await call.mistakes(puzzle, progress);
  if (mistakes.length === 0) return false;
  const cells = Uint32Array.from(mistakes, ([cell]) => cell);
  showGrid((await call.view(puzzle, progress, cells)).picture);
  tell(`${mistakes.map(([, name]) => name).join(", ")} ${mistakes.length === 1 ? "is" : "are"} wrong.`, "bad");
  return true;
}

/** Each press gives more away: where to look, the technique, and the step; then it takes the step. */
async function giveHint(): Promise<void> {
  if (hint?.strength === 3) {
    const { progress } = hint;
    return void edit(async () => ({ progress }));
  }
  hint ??= await thinker.run("Looking for a step", async (call) => {
    const { puzzle, progress, human } = store.state;
    const found = (await showMistakes(call)) ? null : await call.hint(puzzle, progress, human);
    return found ? { ...found, strength: 0 } : undefined;
  });
  if (!hint) return;
  const { where, technique, slide } = hint;
  hint.strength += 1;
  hintButton.textContent = ["More", "Show me", "Do it"][hint.strength - 1] ?? "";
  if (hint.strength < 3) {
    const lines = [`Look at ${where}.`, `Try ${technique}. ${slide.words?.idea}`].slice(0, hint.strength);
    showWords(...lines.map((line) => make("p", {}, line)));
  } else {
    showFigure(slide.picture);
    showWords(...wordsOf(slide, slide.heading));
  }
}

const hintButton = button("hint", () => attempt(fault, giveHint));
button("check", () =>
  attempt(fault, async () => (await thinker.run("Checking", showMistakes)) || tell("Nothing is wrong so far.", "good")),
);
button("fill", () => edit(async ({ puzzle, progress }) => ({ progress: await quick.fillMarks(puzzle, progress) })));
button("restart", () => edit(async () => ({ progress: "" })));
button("solve", () =>
  attempt(fault, async () => {
    const progress = await thinker.run("Solving", (call) => call.solve(store.state.puzzle));
    await edit(async () => ({ progress }));
  }),
);

export const play: Mode = {
  show,
  enter(digit, isShifted) {
    const [cells, isMark] = [selection(), isShifted !== (pencil.ariaPressed === "true")];
    void edit(async ({ puzzle, progress }) => ({
      progress: await quick.enter(puzzle, progress, cells, digit, isMark),
    }));
  },
  press(key) {
    if (key === " ") togglePencil();
    return key === " ";
  },
};
