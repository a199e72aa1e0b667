// The strategies side by side.

import type { Runner } from "../replies.js";
import { button, counted, dialog, draw, input, isCalm, make, nextFrame, part, say, select } from "../shell/dom.js";
import { Engine } from "../shell/engine.js";
import { Store } from "../shell/store.js";
import { inTurn } from "../shell/turns.js";

/** The milliseconds of searching between two pictures. */
const SLICE = 25;

const [sample, fault] = [select("sample"), part("fault")];
const store = await Store.open(
  "strategies",
  { puzzle: sample.value, seed: "1", speed: "3" },
  { draft: "", seedDraft: "1" },
);
const engine = new Engine("strategies");

let shown: Runner[] = [];
/** Stands for the run that is going on, if one is. */
let running: object | undefined;

const stepsPerSecond = (): number => 2 ** input("speed").valueAsNumber;
const isOver = (): boolean => shown.every((runner) => runner.standing !== "searching");

function card(runner: Runner): HTMLElement {
  const title = make("div", { class: "row spread" }, make("h2", {}, runner.name), make("span", { class: "standing" }));
  return make(
    "section",
    { class: "card runner", "aria-label": runner.name },
    title,
    make("p", { class: "quiet small" }, runner.idea),
    make("div", { class: "tree", role: "img", "aria-label": `How far the ${runner.name} search has come` }),
    make("div", { class: "grid", role: "img", "aria-label": "The grid that it is looking at" }),
    make("dl", {}),
  );
}

function show(runners: Runner[]): void {
  const holder = part("runners");
  if (holder.children.length === 0) holder.append(...runners.map(card));
  runners.forEach((runner, index) => {
    const find = (selector: string) => holder.children[index]?.querySelector(selector) as HTMLElement;
    const before = shown[index];
    if (runner.picture !== before?.picture) draw(find(".tree"), runner.picture);
    if (runner.grid !== before?.grid) draw(find(".grid"), runner.grid);
    const counts = runner.counts.map(([name, count]) => [
      make("dt", {}, name),
      make("dd", {}, count.toLocaleString("en")),
    ]);
    find("dl").replaceChildren(...counts.flat());
    find(".standing").textContent = find(".standing").dataset["standing"] = runner.standing;
    if (runner.standing !== "searching" && runner.standing !== before?.standing) {
      part("news").textContent =
        `${runner.name}: ${runner.standing}, after ${runner.counts[0]?.toReversed().join(" ")}.`;
    }
  });
  for (const picture of holder.querySelectorAll("svg")) picture.ariaHidden = "true";
  shown = runners;
}

const advance = (steps: number): Promise<boolean> =>
  inTurn(fault, async () => show(await engine.call.runRace(steps, SLICE)));

function pause(): void {
  running = undefined;
  runButton.textContent = "Run";
}

async function run(): Promise<void> {
  if (isOver() && !(await restart())) return;
  const mine = (running = {});
  runButton.textContent = "Pause";
  for (let [last, owed] = [await nextFrame(), 1]; running === mine;) {
    const now = await nextFrame();
    owed += (Math.min(now - last, 100) / 1000) * stepsPerSecond();
    last = now;
    if (owed < 1 || running !== mine) continue;
    const isWell = await advance(Math.floor(owed));
    owed %= 1;
    if (running === mine && (!isWell || isOver())) pause();
  }
}

function restart(changes = {}, place = fault): Promise<boolean> {
  pause();
  return inTurn(place, async () => {
    const { puzzle, seed } = { ...store.state, ...changes };
    await engine.call.startRace(puzzle, seed);
    store.set(changes);
    sample.value = puzzle;
    if (sample.selectedIndex < 0) sample.value = "";
    show(await engine.call.runRace(0, 0));
  });
}

const runButton = button("run", () => (running ? pause() : run()));
button("step", () => {
  pause();
  return advance(1);
});
button("restart", () => restart());
sample.addEventListener("change", () => void restart({ puzzle: sample.value }));
const own = dialog("own", async () => {
  const { draft, seedDraft, puzzle } = store.state;
  if (await restart({ puzzle: draft.trim() ? draft : puzzle, seed: seedDraft }, part("own-fault"))) own.close();
});

function showPace(): void {
  const pace = `${counted(stepsPerSecond(), "step")} a second`;
  say(part("pace"), pace);
  input("speed").ariaValueText = pace;
}
input("speed").addEventListener("input", showPace);
showPace();
if ((await restart()) && !isCalm()) void run();
