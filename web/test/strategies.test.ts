import assert from "node:assert/strict";
import { command, soon, visit } from "./user.js";

const STEPS = ".runner dd:first-of-type";

visit("index", "takes a step at a time in all five, whose pictures grow", async (user, page) => {
  await user.sees(".runner h2", "Depth-first\nBreadth-first\nBest-first\nLearning\nGenetic");
  const pictures = (): Promise<string[]> => page.locator(".tree").evaluateAll((all) => all.map((it) => it.innerHTML));
  const before = await pictures();
  await user.press("Step", "Step", "Step");
  await user.sees(STEPS, "3\n3\n3\n3\n3");
  (await pictures()).forEach((picture, index) => assert.notEqual(picture, before[index]));
  await user.press("Restart");
  await user.sees(STEPS, "0\n0\n0\n0\n0");
});

visit(
  "index",
  "runs by itself, pauses, and goes on to the end",
  async (user, page) => {
    await soon(async () => assert.ok(parseInt(await user.text(STEPS)) > 2));
    await user.press("Pause");
    await page.waitForTimeout(300);
    const paused = await user.text(STEPS);
    await page.waitForTimeout(300);
    assert.equal(await user.text(STEPS), paused);
    await user.fill("Speed", "12");
    await user.press("Run");
    await user.sees(".standing", /^(solved\n){4}(solved|gave up)$/);
    await user.sees("#run", "Run");
  },
  { reducedMotion: "no-preference" },
);

visit("index", "takes a puzzle of one's own, and shares it", async (user) => {
  await user.press("Your own…");
  await user.fill("A classic Sudoku", "123");
  await user.press("Use it");
  await user.seesFault("#own-fault", command(["sudoku", "solve"], "123").said);
  await user.fill("A classic Sudoku", "12..\n..3.\n....\n..4.");
  await user.press("Use it");
  await user.closes();
  await user.followOwnLink();
  await user.sees(STEPS, /^0/);
  await user.press("Run");
  await user.sees(".standing", /^(no solution\n){4}gave up$/);
});
