// Opening, making, saving and identifying whole patterns.

import type { Identity } from "../replies.js";
import { button, capitalised, dialog, items, make, part, randomSeed, select } from "../shell/dom.js";
import { attempt, describe } from "../shell/faults.js";
import { bytesOf, download, onArrival } from "../shell/files.js";
import { inTurn } from "../shell/turns.js";
import { replace } from "./editing.js";
import { census } from "./running.js";
import { fault, helper, session, store } from "./state.js";

const LONGEST_WATCH = 100_000;

async function open(source: File | string, rule = ""): Promise<void> {
  const text = await bytesOf(source);
  const { pattern, warnings } = await helper.run("Reading", (call) => call.read(text, rule));
  if (await inTurn(fault, () => replace(pattern))) fault.append(...warnings.map((it) => describe(it, "warning")));
}

/** Whatever goes wrong is shown in the dialog, beside the text. */
async function arrive(source: File | string): Promise<void> {
  if (typeof source === "string") store.set({ draft: source });
  const rule = opener.open ? store.state.draftRule : "";
  if (await attempt(part("open-fault"), () => open(source, rule))) opener.close();
  else if (!opener.open) opener.showModal();
}

const opener = dialog("open", () => arrive(store.state.draft));
onArrival(arrive);

const sample = select("sample");
sample.addEventListener("change", () => sample.value && void attempt(fault, () => open(sample.value)));

/** Lists the built-in patterns, and opens one if there is no other. */
export async function offerSamples(): Promise<void> {
  for (const [name, what, rle] of await session.call.builtIn()) {
    const text = `#N ${name}\n${rle}`;
    sample.append(new Option(`${capitalised(name.replaceAll("-", " "))}: ${what}`, text));
    if (name !== "gosper-glider-gun" || store.state.pattern) continue;
    await replace((await session.call.read(await bytesOf(text), "")).pattern);
  }
}

const soup = dialog("soup", () =>
  attempt(part("soup-fault"), async () => {
    const { soupSide: side, soupDensity, soupSeed, soupWraps } = store.state;
    const rule = census.rule.replace(/:.*/, "") + (soupWraps ? `:T${side},${side}` : "");
    const pattern = await helper.run("Making the soup", (call) =>
      call.soup(rule, Number(side), Number(soupDensity) / 100, soupSeed.trim() || randomSeed()),
    );
    await inTurn(fault, () => replace(pattern));
    soup.close();
  }),
);

const saver = dialog("save", () =>
  attempt(part("save-fault"), async () => {
    const { saveAs: format } = store.state;
    download(
      `pattern.${format}`,
      await helper.run("Saving", async (call) => call.save(await session.call.current(), format)),
    );
    saver.close();
  }),
);

function findings({ kind, facts, lists }: Identity): HTMLElement[] {
  const limits = "It neither repeated, settled nor grew steadily within 100,000 generations and two million cells.";
  const pairs = facts.flatMap(([label, value]) => [make("dt", {}, label), make("dd", {}, value)]);
  const list = ([label, objects]: Identity["lists"][number]): HTMLElement => {
    const lines = objects.map(([count, code, name]) => `${count} × ${name ? `${name} (${code})` : code}`);
    return make("div", {}, make("h3", {}, capitalised(label)), make("ul", {}, ...items(lines)));
  };
  const body = kind === "unknown" ? make("p", {}, limits) : make("dl", {}, ...pairs);
  return [make("h2", {}, capitalised(kind)), body, ...lists.map(list)];
}

const identify = button("identify", () =>
  attempt(fault, async () => {
    const { pattern } = store.state;
    const identity = await helper.run("Watching", async (call) =>
      call.identify(await session.call.current(), LONGEST_WATCH),
    );
    if (pattern !== store.state.pattern) return;
    part("identity").hidden = false;
    part("findings").replaceChildren(...findings(identity));
    part("identity").scrollIntoView({ block: "nearest" });
  }),
);
button("dismiss", () => {
  part("identity").hidden = true;
  identify.focus();
});
