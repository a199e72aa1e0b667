// The Game of Life: what the hands and the keys do.

import { button } from "../shell/dom.js";
import { inTurn } from "../shell/turns.js";
import { draw, fit, lift, load } from "./editing.js";
import { canvas, listen, middle, type Point, size } from "./field.js";
import { offerSamples } from "./files.js";
import { census, changeStep, goTo, repaint, step, togglePlay } from "./running.js";
import { fault, session, store } from "./state.js";

const { call } = session;

const pan = (across: number, down: number): void => void call.pan(across, down).then(repaint);
const zoom = (steps: number, at: Point = middle()): void => void call.zoom(steps, ...at).then(repaint);

listen({ isDrawing: () => store.state.tool === "draw" && census.showsCells, draw, lift, pan, zoom });
button("in", () => zoom(1));
button("out", () => zoom(-1));
button("fit", fit);

function flip(): void {
  if (!census.showsCells) return;
  draw(middle(), middle(), true);
  lift(true);
}

canvas.addEventListener("keydown", (event) => {
  // A cell at a time; with Shift, or where cells cannot be seen, an eighth of the view.
  const far = event.shiftKey || !census.showsCells ? Math.min(...size()) >> 3 : parseInt(census.scale);
  // In turn, so that a cell is flipped where the middle was when Space was pressed.
  const nudge = (across: number, down: number) => () => inTurn(fault, async () => pan(across * far, down * far));
  const keys: Record<string, () => unknown> = {
    arrowleft: nudge(-1, 0),
    arrowright: nudge(1, 0),
    arrowup: nudge(0, -1),
    arrowdown: nudge(0, 1),
    " ": flip,
    enter: togglePlay,
    n: step,
    f: fit,
    "+": () => zoom(1),
    "=": () => zoom(1),
    "-": () => zoom(-1),
    "[": () => changeStep(false),
    "]": () => changeStep(true),
  };
  const action = event.ctrlKey || event.metaKey ? undefined : keys[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  void action();
});

const { pattern, generation } = store.state;
const isWell = await inTurn(fault, async () => {
  await offerSamples();
  if (pattern) await load(pattern).finally(() => store.set({ generation }));
});
new ResizeObserver(() => void repaint()).observe(canvas);
addEventListener("themechange", () => void repaint());
if (isWell) {
  // A worker that has failed has lost the pattern. It gets it back, but is not run again to where it failed.
  session.onCrash = () => void call.load(store.state.pattern).then(fit, () => (session.onCrash = () => undefined));
  await fit();
  if (generation !== census.generation) await goTo(generation).then(fit);
}
