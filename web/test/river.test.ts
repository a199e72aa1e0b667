import assert from "node:assert/strict";
import { command, PHONE, type User, visit } from "./user.js";

async function cross(user: User, ...names: string[]): Promise<void> {
  const crossings = await user.page.locator("#log li").count();
  for (const name of names) {
    await user.button(new RegExp(`^${name}`)).press("Enter");
    await user.page.locator(`[data-at=boat][aria-label^=${name}]`).waitFor();
  }
  await user.button(/^Cross to/).press("Enter");
  await user.page.locator("#log li").nth(crossings).waitFor();
}

visit("river", "is played to the end by keyboard, across a reload and a link", async (user, page) => {
  for (const load of [["goat"], [], ["wolf"]]) await cross(user, "farmer", ...load);
  await page.reload();
  await user.sees("#verdict", "3 crossings so far.");
  await user.press("Undo");
  await user.sees("#verdict", "2 crossings so far.");
  await user.followOwnLink();
  await user.sees("#verdict", "2 crossings so far.");
  for (const load of [["wolf"], ["goat"], ["cabbage"], [], ["goat"]]) await cross(user, "farmer", ...load);
  await user.sees("#verdict", "Everyone is across, in 7 crossings.");
});

visit(
  "river",
  "says which rule a crossing breaks, and does not make it",
  async (user) => {
    await user.button(/^farmer/).tap();
    await user.button("Cross to right").tap();
    await user.sees("#verdict", /^Rule 1 is broken at left: never goat with wolf or cabbage/);
    await user.sees("#log", "");
  },
  PHONE,
);

visit("river", "shows the best way across a puzzle of one's own", async (user, page) => {
  const puzzle = "capacity = 2\n[items]\nAda = { time = 1 }\nBo = { time = 4 }\nCy = { time = 6 }\n";
  const bad = puzzle.replace("capacity", "capacty");
  await user.paste(bad);
  await user.seesFault("#own-fault", command(["river", "solve", "-"], bad).said);
  assert.equal(await page.locator("#draft").inputValue(), bad);
  await user.opens(Buffer.from(puzzle));
  await user.closes();
  await user.press("Watch the best");
  await user.sees("#verdict", "The best way takes 3 crossings, costing 11. It is one of 2 as good.");
  await user.sees("#log li:nth-child(3)", /^Ada, \w+ → right$/);
  await user.press("Back to my game");
  await user.sees("#log", "");
});
