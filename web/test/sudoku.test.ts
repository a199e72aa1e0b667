import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Locator, Page } from "playwright-core";
import { WEB } from "./site.js";
import { command, PHONE, printed, site, soon, type User, visit } from "./user.js";

const ESCARGOT = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";

const cell = (page: Page, name: string): Locator => page.getByRole("gridcell", { name: new RegExp(`^${name}`) });

const holds = (page: Page, label: string): Promise<void> =>
  page.getByRole("gridcell", { name: label, exact: true }).waitFor();

async function digits(page: Page): Promise<string> {
  const labels = await page.getByRole("gridcell").evaluateAll((cells) => cells.map((it) => it.ariaLabel ?? ""));
  return labels.map((label) => /^\w+, (?:given )?(\d)/.exec(label)?.[1] ?? ".").join("");
}

const shows = (page: Page, line: string): Promise<void> => soon(async () => assert.equal(await digits(page), line));

async function drag(page: Page, ...names: string[]): Promise<void> {
  for (const [index, name] of names.entries()) {
    await cell(page, `${name},`).hover();
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

async function saved(user: User, format: string): Promise<Buffer> {
  const file = await user.saves(format);
  await user.press("Close");
  return file;
}

visit("sudoku", "is played by keyboard, with marks, undo and checks", async (user, page) => {
  await cell(page, "r1c1").focus();
  await page.keyboard.press("9");
  await holds(page, "r1c1, 9, breaks a rule");
  await user.press("Check");
  await user.sees("#verdict", "r1c1 is wrong.");
  for (const key of ["Delete", "Space", "2", "5", "Shift+ArrowDown", "Shift+ArrowDown", "6"])
    await page.keyboard.press(key);
  await holds(page, "r1c1, marks 2 5 6");
  await holds(page, "r3c1, marks 6");
  await page.keyboard.press("Control+z");
  await holds(page, "r3c1, blank");
  await user.press("Redo");
  await holds(page, "r3c1, marks 6");
  await page.reload();
  await holds(page, "r1c1, marks 2 5 6");
  await user.followOwnLink();
  await holds(page, "r1c1, marks 2 5 6");
});

visit(
  "sudoku",
  "is played by touch",
  async (user, page) => {
    await cell(page, "r1c1").tap();
    await user.button("4").tap();
    await holds(page, "r1c1, 4");
    await user.button("Erase").tap();
    await user.button("Pencil").tap();
    await user.button("5").tap();
    await holds(page, "r1c1, marks 5");
  },
  PHONE,
);

visit("sudoku", "gives a hint by degrees, and then takes the step", async (user, page) => {
  const step = printed(["sudoku", "explain", "--hint", "--style", "human"], await digits(page));
  await user.press("Hint");
  await user.sees("#lesson", "Look at box 9.");
  await user.press("More", "Show me");
  await user.sees("#lesson h2", /^Hidden single/);
  assert.ok(step.endsWith(await user.text("#lesson h2 + p")), step);
  await user.press("Do it");
  await holds(page, "r9c9, 6");
});

visit("sudoku", "explains what is pasted, to the end, and keeps the reader's place", async (user, page) => {
  await user.paste(ESCARGOT.replaceAll(".", "0").replace(/.{9}/g, "$&\r\n"));
  await shows(page, ESCARGOT);
  await user.choose("Explain");
  await user.sees("#steps option:last-child", "The solution");
  const first = await page.locator("#picture").innerHTML();
  await user.press("Next →");
  await user.sees("#lesson h2", /^2\. /);
  assert.notEqual(await page.locator("#picture").innerHTML(), first);
  const words = await user.text("#lesson h2 + p");
  assert.ok(printed(["sudoku", "explain", "--style", "human"], ESCARGOT).replace(/\s+/g, " ").includes(words), words);
  await page.reload();
  await user.sees("#lesson h2 + p", words);
  await page.keyboard.press("ArrowLeft");
  await user.sees("#lesson h2", /^1\. /);
});

visit("sudoku", "opens a variant from its link, solves it and saves it", async (user, page) => {
  const puzzle = printed(["sudoku", "generate", "--variant", "thermo", "--seed", "2"]);
  await user.press("Open…");
  await user.fill("A line", printed(["sudoku", "convert", "--to", "link"], puzzle));
  await user.press("Open");
  await user.sees("#rules", /thermometer/);
  await user.press("Solve");
  await user.sees("#verdict", "Solved.");
  await shows(page, printed(["sudoku", "solve"], puzzle));
  assert.equal((await saved(user, "toml")).toString().trim(), printed(["sudoku", "convert", "--to", "toml"], puzzle));
  for (const [format, start] of Object.entries({ pdf: /^%PDF/, steps: /^%PDF/, png: /^.PNG/, svg: /<svg/ })) {
    assert.match((await saved(user, format)).toString("latin1", 0, 100), start);
  }
});

visit("sudoku", "solves a whole file as the command does, in any encoding", async (user, page) => {
  const lines = [
    printed(["sudoku", "generate", "-n", "40", "--seed", "1"]),
    ESCARGOT.slice(1),
    "1".padEnd(81, "."),
    ESCARGOT,
  ];
  const file = gzipSync(Buffer.from(`\ufeff${lines.join("\n")}\n`, "utf16le"));
  await user.opens(file);
  await user.sees("#shelf-count", "of 43");
  await shows(page, lines[0]?.slice(0, 81) ?? "");
  await user.seesFault("#shelf-faults", command(["sudoku", "solve"], file).said);
  assert.equal((await user.download("Solve all")).toString(), command(["sudoku", "solve"], file).out.toString());
});

visit("sudoku", "says what is wrong with a puzzle, and loses nothing", async (user, page) => {
  const [before, bad] = [await digits(page), ESCARGOT.slice(2)];
  await user.paste(bad);
  await user.seesFault("#open-fault", command(["sudoku", "solve"], bad).said);
  await page.reload();
  await shows(page, before);
  assert.equal(await page.locator("#draft").inputValue(), bad);
});

visit("sudoku", "makes what the command makes from a seed", async (user, page) => {
  const seeded = ["sudoku", "generate", "--symmetry", "rotate180", "--seed", "7"];
  await user.press("New…");
  await user.fill("Difficulty", "hard");
  await user.fill("Seed", "7");
  await user.press("Make it");
  await shows(page, printed([...seeded, "--difficulty", "hard"]));
  await user.press("New…");
  await user.fill("Kind", "killer");
  await user.press("Make it");
  await user.sees("#rules", /cage/);
  await user.press("Solve");
  await shows(page, printed(["sudoku", "solve"], printed([...seeded, "--variant", "killer"])));
});

visit("sudoku", "loads the printer only for a book, which can be stopped and made again", async (user, page) => {
  site.served.clear();
  await page.reload();
  await user.press("Book…");
  await user.fill("Diabolical", "9000");
  assert.ok(!site.served.has("wasm/print_bg.wasm"));
  await user.press("Download the PDF");
  await user.sees(".activity", /Making the puzzles/);
  await user.press("Stop");
  await user.sees("#book-fault", "Stopped.");
  await user.fill("Diabolical", "1");
  await user.fill("Killer", "1");
  await user.fill("Title", 'Łódź "puzzles"');
  const book = await user.download("Download the PDF");
  const file = join(WEB, "generated/book.toml");
  await writeFile(file, await page.locator("#book-file").inputValue());
  assert.match(book.toString("latin1", 0, 4), /%PDF/);
  assert.ok(book.equals(command(["sudoku", "print", "--format", "pdf", file]).out));
});

visit("sudoku", "shows the true candidates and the count after each edit", async (user, page) => {
  await user.press("New…");
  await user.fill("Kind", "empty");
  await user.fill("Size", "4");
  await user.press("Make it");
  await user.sees("#verdict", "288 solutions.");
  await user.choose("Cage");
  await drag(page, "r1c1", "r1c2");
  await page.keyboard.press("3");
  await user.sees("#verdict", "48 solutions.");
  await cell(page, "r1c3, marks 3 4").waitFor();
  await user.choose("Thermo");
  await drag(page, "r1c1", "r2c1", "r2c2");
  await user.sees("#verdict", "24 solutions.");
  await user.choose("Black dot");
  await cell(page, "r3c1").click();
  for (const key of ["Shift+ArrowDown", "Enter"]) await page.keyboard.press(key);
  await user.sees("#clues", /black.dot/);
  const count = printed(["sudoku", "count"], (await saved(user, "json")).toString());
  await user.sees("#verdict", `${count} solutions.`);
  await user.choose("Givens");
  await cell(page, "r1c1").click();
  await page.keyboard.press("4");
  await user.sees("#verdict", /^No solution/);
  await user.sees("#clash", /r1c1=4/);
  await user.press("Undo");
  await user.followOwnLink();
  await user.sees("#verdict", `${count} solutions.`);
});
