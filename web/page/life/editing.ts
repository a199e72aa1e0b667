// Changing the pattern, so that each change is kept and can be undone.

import { button, find, input, part } from "../shell/dom.js";
import { bytesOf } from "../shell/files.js";
import { inTurn } from "../shell/turns.js";
import { Undo } from "../shell/undo.js";
import { type Point, size } from "./field.js";
import { census, goTo, pause, repaint, show } from "./running.js";
import { fault, session, store } from "./state.js";

const { call } = session;

const undo = new Undo(
  () => ({ pattern: store.state.pattern, generation: store.state.generation }),
  ({ pattern, generation }) => load(pattern, generation),
  (work) => inTurn(fault, work),
);

/** Shows a pattern, and sets it running towards a generation if one is given. */
export async function load(pattern: string, generation?: string): Promise<void> {
  pause();
  await call.load(pattern);
  part("identity").hidden = true;
  const comments = await call.comments();
  part("about").hidden = comments.length === 0;
  part("comments").textContent = comments.join("\n");
  await show();
  store.set({ pattern, generation: generation ?? census.generation });
  if (store.state.generation !== census.generation) void goTo(store.state.generation);
}

export async function fit(): Promise<void> {
  await call.fit(...size());
  await repaint();
}

/** Puts a new pattern in place of the one that is there. */
export async function replace(pattern: string): Promise<void> {
  if (store.state.pattern) undo.remember();
  await load(pattern);
  await fit();
}

async function commit(): Promise<void> {
  const pattern = await call.commit();
  await show();
  undo.remember();
  store.set({ pattern, generation: census.generation });
  part("identity").hidden = true;
}

/** Whether the stroke that is being drawn brings cells to life. It does the opposite of what its first cell has. */
let isAlive = true;

export function draw(from: Point, to: Point, isFirst: boolean): void {
  pause();
  void inTurn(fault, async () => {
    if (isFirst) isAlive = !(await call.isAlive(...from));
    await call.draw(...from, ...to, isAlive);
    if (isFirst) part("news").textContent = isAlive ? "Alive." : "Dead.";
    void repaint();
  });
}

export function lift(isWanted: boolean): void {
  void inTurn(fault, isWanted ? commit : () => load(store.state.pattern, store.state.generation));
}

button("clear", () =>
  inTurn(fault, async () => {
    await replace((await call.read(await bytesOf("x = 0, y = 0\n!"), census.rule)).pattern);
    store.set({ tool: "draw" });
  }),
);
find("change", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  pause();
  void inTurn(fault, () => call.setRule(input("rule").value).then(commit));
});
