// Times the Interactive Sudoku Solver, warm, on setting up a puzzle and looking for two solutions.
//
// Usage: node iss.mjs CHECKOUT. Reads a constraint string from each line, and prints the number of solutions
// found and the seconds that took.

import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

/** @typedef {{ run(mode: { maxSolutions: number }, found: () => void): void }} Engine */

/** @type {{ buildSolver(input: string): { internal: Engine } }} */
const { buildSolver } = await import(pathToFileURL(`${process.argv[2]}/tools/lib/puzzle_runner.js`).href);

for await (const line of createInterface({ input: process.stdin })) {
  const began = performance.now();
  let solutions = 0;
  buildSolver(line).internal.run({ maxSolutions: 2 }, () => {
    solutions += 1;
  });
  console.log(solutions, (performance.now() - began) / 1000);
}
