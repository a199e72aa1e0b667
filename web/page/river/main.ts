// River crossings: playing one, and watching the best way across.

import type { Crossing, Scene } from "../replies.js";
import { button, capitalised, counted, dialog, items, make, part, say, select } from "../shell/dom.js";
import { Engine } from "../shell/engine.js";
import { attempt, Refusal } from "../shell/faults.js";
import { bytesOf, download, onArrival } from "../shell/files.js";
import { Store } from "../shell/store.js";
import { inTurn } from "../shell/turns.js";
import { onBoarding, showScene } from "./scene.js";

/** The milliseconds that it takes to get in, and to cross. */
const [BOARDING, CROSSING] = [250, 700];

const store = await Store.open("river", { puzzle: "", crossings: "[]" }, { draft: "" });
const [engine, solver] = [new Engine("river"), new Engine("river")];
const [fault, verdict, sample] = [part("fault"), part("verdict"), select("sample")];

/** How many of each kind are in the boat. */
let load: number[] = [];
/** Stands for the best route, while that is shown in place of the player's own. */
let watching: object | undefined;

const played = (): Crossing[] => JSON.parse(store.state.crossings) as Crossing[];
const wait = (milliseconds: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, milliseconds));
const sceneOf = (crossings: Crossing[], aboard: number[] = []): Promise<Scene> =>
  engine.call.scene(store.state.puzzle, JSON.stringify(crossings), Uint32Array.from(aboard));

function summary(crossings: number, cost: number): string {
  return counted(crossings, "crossing") + (cost === crossings ? "" : `, costing ${cost}`);
}

function show(scene: Scene, milliseconds: number): void {
  const [holder, isLive] = [part("crossings"), !watching && !scene.isSolved];
  say(part("title"), scene.title ?? "A river crossing");
  say(part("terms"), scene.terms.join(" "));
  part("rules").replaceChildren(...items(scene.rules.map((rule) => `${capitalised(rule)}.`)));
  part("log").replaceChildren(...items(scene.log));
  showScene(scene.picture, isLive, milliseconds);
  const hadFocus = holder.contains(document.activeElement);
  holder.replaceChildren(
    ...(isLive ? scene.destinations : []).map(([place, name]) => crossButton(place, name, scene.kinds)),
  );
  if (hadFocus) (holder.querySelector("button") ?? restart).focus();
  back.ariaDisabled = String(!!watching || scene.log.length === 0);
  watch.textContent = watching ? "Back to my game" : "Watch the best";
  if (watching) return;
  const soFar = summary(scene.log.length, scene.cost);
  const prompt = scene.log.length > 0 ? `${soFar} so far.` : "Choose who gets into the boat, and then cross.";
  tell(scene.isSolved ? `Everyone is across, in ${soFar}.` : prompt, scene.isSolved ? "good" : "");
}

function tell(text: string, mood = ""): void {
  say(verdict, text);
  verdict.className = `verdict ${mood}`;
}

function crossButton(place: number, name: string, kinds: number): HTMLElement {
  const cross = async (): Promise<void> => {
    const aboard = Array.from({ length: kinds }, (_, kind) => load[kind] ?? 0);
    await play([...played(), [place, aboard]]).catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
      tell(`${capitalised(error.message)}.`, "bad");
    });
  };
  const element = make("button", { class: "main" }, `Cross to ${name}`);
  element.addEventListener("click", () => void inTurn(fault, cross));
  return element;
}

/** Makes these the player's crossings, if they are legal. */
async function play(crossings: Crossing[], milliseconds = CROSSING): Promise<void> {
  watching = undefined;
  solver.cancel();
  const scene = await sceneOf(crossings);
  store.set({ crossings: JSON.stringify(crossings) });
  load = [];
  show(scene, milliseconds);
}

async function watchBest(): Promise<void> {
  const route = await solver.run("Searching", (call) => call.best(store.state.puzzle));
  if (!route) return tell("There is no solution.", "bad");
  const mine = (watching = {});
  const others =
    route.count === "1" ? "It is the only one." : `It is one of ${BigInt(route.count).toLocaleString("en")} as good.`;
  tell(`The best way takes ${summary(route.crossings.length, route.cost)}. ${others}`);
  const frame = async (count: number, aboard: number[], milliseconds: number): Promise<boolean> => {
    const scene = await sceneOf(route.crossings.slice(0, count), aboard);
    if (watching === mine) show(scene, milliseconds);
    await wait(milliseconds + BOARDING);
    return watching === mine;
  };
  if (!(await frame(0, [], BOARDING))) return;
  for (const [index, [, aboard]] of route.crossings.entries()) {
    if (!(await frame(index, aboard, BOARDING)) || !(await frame(index + 1, [], CROSSING))) return;
  }
}

async function open(puzzle: string, crossings = "[]"): Promise<void> {
  await engine.call.scene(puzzle, crossings, new Uint32Array());
  store.set({ puzzle, crossings });
  sample.value = puzzle;
  if (sample.selectedIndex < 0) sample.value = "";
  await play(played(), 0);
}

onBoarding((kind, change) =>
  inTurn(fault, async () => {
    load[kind] = Math.max(0, (load[kind] ?? 0) + change);
    show(await sceneOf(played(), load), BOARDING);
  }),
);
const back = button("back", () => watching ?? inTurn(fault, () => play(played().slice(0, -1))));
const restart = button("restart", () => inTurn(fault, () => play([])));
const watch = button("watch", () => (watching ? inTurn(fault, () => play(played())) : attempt(fault, watchBest)));
sample.addEventListener("change", () => void inTurn(fault, () => open(sample.value)));

const useDraft = async (): Promise<void> => {
  await open(store.state.draft);
  own.close();
};
const own = dialog("own", () => inTurn(part("own-fault"), useDraft));
button("own-show", () => store.state.draft.trim() || store.set({ draft: store.state.puzzle }));
button("revert", () => store.set({ draft: store.state.puzzle }));
button("save", () => download("crossing.toml", store.state.draft));
onArrival((source) =>
  inTurn(part("own-fault"), async () => {
    if (!own.open) own.showModal();
    store.set({ draft: new TextDecoder().decode(await bytesOf(source)) });
    await useDraft();
  }),
);

await inTurn(fault, async () => {
  const samples = await engine.call.builtIn();
  sample.append(...samples.map(([name, file]) => new Option(capitalised(name.replaceAll("-", " ")), file)));
  sample.append(make("option", { value: "", hidden: "" }, "Your own"));
  await open(store.state.puzzle || sample.value, store.state.crossings);
});
