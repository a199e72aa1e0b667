// Running the pattern, and showing where it has got to.

import type { Census } from "../replies.js";
import { Activity } from "../shell/activity.js";
import { button, find, input, nextFrame, part, say } from "../shell/dom.js";
import { attempt } from "../shell/faults.js";
import { palette, put } from "./field.js";
import { fault, session, store } from "./state.js";

/** The milliseconds that the engine runs before it hears of anything else, and those between pictures of a long step. */
const [SLICE, GLIMPSE] = [50, 500];

const { call } = session;

export let census: Census = { generation: "0", population: "0", rule: "B3/S23", scale: "", showsCells: true };

/** Stands for the run that is going on, if one is. */
let running: { isPlaying: boolean } | undefined;

/** Long numbers are shown by their first digits. */
function figure(digits: string): string {
  if (digits.length <= 15) return BigInt(digits).toLocaleString("en");
  return `${digits.charAt(0)}.${digits.slice(1, 5)} × 10^${digits.length - 1}`;
}

export async function show(): Promise<void> {
  const [, latest] = await Promise.all([put((pixels, width) => call.paint(pixels, width, palette())), call.status()]);
  if (latest.rule !== census.rule || !input("rule").value) input("rule").value = latest.rule;
  census = latest;
  for (const name of ["generation", "population"] as const) {
    say(part(name), figure(census[name]));
    part(name).title = census[name];
  }
  say(part("scale"), census.scale);
}

let repainting: "no" | "yes" | "again" = "no";

/** Shows the pattern after a change of view. However often it is called, one picture is made at a time. */
export async function repaint(): Promise<void> {
  const isUnderWay = repainting !== "no";
  repainting = "again";
  if (isUnderWay) return;
  while (repainting === "again") {
    repainting = "yes";
    await show().catch(() => undefined);
  }
  repainting = "no";
}

/** Runs to the target that is being set, unless the run is ended first. */
async function travel(aiming: Promise<void>): Promise<void> {
  const mine = running;
  let [, isThere] = await Promise.all([aiming, call.advance(SLICE), show()]);
  if (!isThere) {
    const activity = new Activity("Running", pause);
    try {
      for (let shown = performance.now(); !isThere && running === mine;) {
        isThere = await call.advance(SLICE);
        if (!isThere && running === mine && performance.now() - shown < GLIMPSE) continue;
        await show();
        shown = performance.now();
      }
    } finally {
      activity.end();
    }
  }
  store.note({ generation: census.generation });
}

/** Starts a run, in place of any other. */
async function begin(isPlaying: boolean, work: (isOn: () => boolean) => Promise<void>): Promise<void> {
  const mine = (running = { isPlaying });
  playButton.textContent = isPlaying ? "Pause" : "Play";
  await attempt(fault, () => work(() => running === mine));
  if (running === mine) pause();
  if (running) return;
  say(part("news"), `Generation ${figure(census.generation)}, population ${figure(census.population)}.`);
}

export function pause(): void {
  running = undefined;
  playButton.textContent = "Play";
}

export const goTo = (generation: string): Promise<void> => begin(false, () => travel(call.aimAt(generation)));

export const step = (): Promise<void> => begin(false, () => travel(call.aimAfter(store.state.step)));

export async function togglePlay(): Promise<void> {
  if (running?.isPlaying) return pause();
  await begin(true, async (isOn) => {
    // A frame may come a little early, and must not be passed over for that.
    const LEEWAY = 4;
    for (let [now, due] = [await nextFrame(), 0]; isOn(); now = await nextFrame()) {
      if (now + LEEWAY < due) continue;
      due = Math.max(due + 1000 / Number(store.state.rate), now);
      await travel(call.aimAfter(stride));
    }
  });
}

export const changeStep = (isUp: boolean): Promise<boolean> =>
  attempt(fault, async () => {
    stride = await call.nextStep(store.state.step, isUp);
    store.set({ step: stride });
  });

/** The step while playing. It is not changed by each key of a new one. */
let stride = store.state.step;
input("stride").addEventListener("change", () => (stride = store.state.step));

const playButton = button("play", togglePlay);
button("step", step);
button("reset", () => goTo("0"));
button("shorter", () => changeStep(false));
button("longer", () => changeStep(true));
find("go", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  void goTo(input("target").value);
});
