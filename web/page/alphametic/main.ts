// Alphametics, solved as they are typed.

import type { Sum, Sums } from "../replies.js";
import { counted, items, make, part } from "../shell/dom.js";
import { Engine } from "../shell/engine.js";
import { attempt } from "../shell/faults.js";
import { Store } from "../shell/store.js";

const MOST_SHOWN = 12;
/** Longer words are shown on a line, and not in columns. */
const WIDEST = 40;
/** The milliseconds after a key, before a puzzle is taken to be typed. */
const LULL = 300;

const store = await Store.open("alphametic", { sum: "SEND + MORE = MONEY", base: "10", leadingZeros: false }, {});
const engine = new Engine("alphametic");
const [verdict, solutions] = [part("verdict"), part("solutions")];

function written({ line, rows }: Sum): HTMLElement {
  const words = rows?.map(([, word]) => Array.from(new Intl.Segmenter().segment(word), (it) => it.segment)) ?? [];
  const width = words.reduce((most, word) => Math.max(most, word.length), 0);
  if (!rows || width > WIDEST) return make("p", {}, line);
  const row = (word: string[], index: number): HTMLElement => {
    const sign = { "=": "", "*": "×", "-": "−", "+": "+" }[rows[index]?.[0] ?? ""] ?? "";
    const cells = [sign, ...Array<string>(width - word.length).fill(""), ...word];
    return make("tr", {}, ...cells.map((cell) => make("td", {}, cell)));
  };
  return make("table", { role: "img", "aria-label": line }, ...words.map(row));
}

function card(puzzle: Sums, solution: Sums["solutions"][number]): HTMLElement {
  const key = puzzle.letters.map((letter, index) => `${letter} = ${solution.digits[index]}`);
  const sums = make("div", { class: "sums" }, written(puzzle), written(solution));
  return make("div", { class: "card stack solution" }, sums, make("ul", { class: "key" }, ...items(key)));
}

function solve(): Promise<boolean> {
  const { sum, leadingZeros } = store.state;
  // Any base that is not a small whole number becomes one that the engine refuses.
  const base = /^\d{1,2}$/.test(store.state.base) ? Number(store.state.base) : 0;
  verdict.textContent = "";
  solutions.replaceChildren();
  return attempt(part("fault"), () =>
    engine.run("Solving", async (call, activity) => {
      if (!sum.trim()) return;
      const puzzle = await call.solve(sum, base, leadingZeros, MOST_SHOWN);
      const [found, letters] = [puzzle.solutions.length, puzzle.letters.length];
      solutions.replaceChildren(...puzzle.solutions.map((solution) => card(puzzle, solution)));
      if (found === 0) {
        const why = letters > base ? ` It has ${letters} different letters, and there are only ${base} digits.` : "";
        verdict.textContent = `${puzzle.line} has no solution.${why}`;
      } else if (found < MOST_SHOWN) {
        verdict.textContent = found === 1 ? "This is the only solution." : `These are all ${found} solutions.`;
      } else {
        verdict.textContent = `Here are ${found} solutions. There may be more.`;
        activity.report({ doing: "Counting", share: null });
        verdict.textContent = `Here are ${found} of ${counted(await call.count(sum, base, leadingZeros), "solution")}.`;
      }
    }),
  );
}

let timer = 0;
part("alphametic").addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(solve, LULL);
});
part("examples").addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  store.set({ sum: target.textContent, base: "10", leadingZeros: false });
  void solve();
});
await solve();
