import assert from "node:assert/strict";
import { command, printed, visit } from "./user.js";

visit("alphametic", "solves a sum as it is typed, and keeps it", async (user, page) => {
  await page.getByRole("img", { name: "9567 + 1085 = 10652" }).waitFor();
  await user.fill("The puzzle", "two + two = four");
  await user.sees("#verdict", "These are all 7 solutions.");
  await user.fill("Base", "16");
  const verdict = `Here are 12 of ${printed(["alphametic", "count", "--base", "16", "two + two = four"])} solutions.`;
  await user.sees("#verdict", verdict);
  await page.reload();
  await user.sees("#verdict", verdict);
  await user.followOwnLink();
  await user.sees("#verdict", verdict);
});

visit("alphametic", "says what is wrong with a sum, and leaves it to be mended", async (user, page) => {
  const bad = "TWO + (TWO = FOUR";
  await user.fill("The puzzle", bad);
  await user.seesFault("#fault", command(["alphametic", "solve", bad]).said);
  await user.sees("#fault mark", "=");
  assert.equal(await page.locator("#sum").inputValue(), bad);
});

visit("alphametic", "is stopped by Escape, and works again", async (user, page) => {
  await user.fill("Base", "36");
  await user.fill("The puzzle", "ABCDEFGH * IJKLMNOP + Q = RSTUVWXY * ZA * BCDEFG");
  await user.button("Stop").waitFor();
  await page.keyboard.press("Escape");
  await user.sees("#fault", "Stopped.");
  await user.press("FORTY + TEN + TEN = SIXTY");
  await user.sees("#verdict", "This is the only solution.");
});
