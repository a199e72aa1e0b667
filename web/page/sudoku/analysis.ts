// What a puzzle that is being set has come to: its true candidates first, and then its count, its grade or its clash.

import { counted, items, part } from "../shell/dom.js";
import type { Calls } from "../shell/engine.js";
import { showGrid } from "./board.js";
import { store, tell, thinker } from "./state.js";

/** Solutions are counted up to each of these in turn, for as long as the count before was quick. */
const LIMITS = [100, 1000, 10_000, 100_000, 1_000_000];
const QUICK_MILLISECONDS = 100;

async function count(call: Calls<"sudoku">, puzzle: string): Promise<void> {
  tell("More than one solution.");
  for (const limit of LIMITS) {
    const began = performance.now();
    const found = await call.count(puzzle, limit + 1);
    tell(found > limit ? `More than ${counted(limit, "solution")}.` : `${counted(found, "solution")}.`);
    if (found <= limit || performance.now() - began > QUICK_MILLISECONDS) return;
  }
}

async function grade(call: Calls<"sudoku">, puzzle: string): Promise<void> {
  tell("One solution.", "good");
  const { difficulty, rating, technique, isLowerBound } = await call.rate(puzzle);
  if (!technique) return;
  tell(`One solution. It is ${difficulty}: ${isLowerBound ? `${rating} or more` : `${rating}, ${technique}`}.`, "good");
}

async function clash(call: Calls<"sudoku">, puzzle: string): Promise<void> {
  tell("No solution.", "bad");
  const { parts, picture } = await call.clash(puzzle);
  const why = ["No grid fits these regions.", "This cannot hold:"][parts.length] ?? "These cannot all hold:";
  tell(`No solution. ${why}`, "bad");
  part("clash").replaceChildren(...items(parts));
  showGrid(picture);
}

export function analyse(): Promise<void> {
  const { puzzle, showsCandidates } = store.state;
  tell("…");
  part("clash").replaceChildren();
  return thinker.run("Finding the candidates", async (call, activity) => {
    const candidates = await call.candidates(puzzle);
    if (candidates && showsCandidates) showGrid(candidates.picture, candidates.labels);
    const [doing, next] = !candidates
      ? ["Finding the clash", clash]
      : candidates.isUnique
        ? ["Rating", grade]
        : ["Counting", count];
    activity.report({ doing, share: null });
    await next(call, puzzle);
  });
}
