// The browser's side of the benchmark `web`, which compares it with the native program. Each job prints a line for
// each case: an answer, a space and a number.

import { readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { openSite, PAGES } from "./site.js";

type Calls = Record<string, (text: Uint8Array | string) => Promise<Uint8Array<ArrayBuffer>[] | { picture: string }>>;

const site = await openSite();

async function visit(name: string, viewport = { width: 1920, height: 1080 }): Promise<Page> {
  const page = await site.browser.newPage({ viewport });
  await page.goto(`${site.address}${name}.html`);
  await page.locator(PAGES[name] ?? "").first().waitFor();
  return page;
}

/** The bytes, under gzip, of all that each page asks for by itself. */
async function screens(): Promise<void> {
  for (const name of Object.keys(PAGES)) {
    site.served.clear();
    const page = await visit(name);
    await page.waitForTimeout(1000);
    await page.close();
    console.log(name, Array.from(site.served.values()).reduce((sum, file) => sum + gzipSync(file).length, 0));
  }
}

/** The seconds from each call on the page's thread until its reply is there, and is laid out if it is a picture. */
async function sudoku(call: string, texts: string[]): Promise<void> {
  const page = await visit("sudoku");
  const time = async ({ module, name, cases }: { module: string; name: string; cases: string[] }): Promise<string[]> => {
    const { quick } = (await import(module)) as { quick: Calls };
    const [lines, frame]: [string[], Element | null] = [[], document.getElementById("picture")];
    for (const text of cases) {
      const began = performance.now();
      const reply = await quick[name]?.(name === "solveAll" ? new TextEncoder().encode(text) : text);
      if (reply && "picture" in reply && frame) frame.innerHTML = reply.picture;
      const seconds = frame?.clientHeight && (performance.now() - began) / 1000;
      const answer = Array.isArray(reply) ? (await new Blob(reply).text()).trim() : "drawn";
      lines.push(`${answer} ${seconds}`);
    }
    return lines;
  };
  console.log((await page.evaluate(time, { module: `${site.address}sudoku/state.js`, name: call, cases: texts })).join("\n"));
}

/** The population, and the seconds from pressing Go until it is shown. */
async function life(file: string, generations: string): Promise<void> {
  const page = await visit("life");
  await page.locator("#file").setInputFiles(file);
  await page.locator("#undo[aria-disabled=false]").waitFor();
  await page.locator("#population:not([title='36'])").waitFor();
  await page.locator("#target").fill(generations);
  const seconds = await page.locator("#generation").evaluate((shown: HTMLElement, target) => {
    const began = performance.now();
    document.forms.namedItem("go")?.requestSubmit();
    return new Promise<number>((resolve) => {
      const look = (): unknown => shown.title === target && resolve((performance.now() - began) / 1000);
      new MutationObserver(look).observe(shown, { attributes: true });
    });
  }, generations);
  console.log(await page.locator("#population").getAttribute("title"), seconds);
}

/** The generations that are painted in a second, over the first ten, with every cell in view and a pixel of its own. */
async function soup(grid: string): Promise<void> {
  const page = await visit("life", { width: 1400, height: 1400 });
  await page.getByLabel("Steps a second").selectOption("60");
  await page.locator("#soup-show").click();
  await page.getByLabel("Side").fill("1024");
  await page.getByLabel("Seed").fill("1");
  await page.getByLabel("Join its edges").setChecked(grid === "torus");
  await page.getByText("Make it").click();
  await page.locator("#soup").waitFor({ state: "hidden" });
  await page.locator("#play").click();
  const rate = await page.locator("#generation").evaluate(async (shown: HTMLElement) => {
    const [first, began] = [Number(shown.title), performance.now()];
    await new Promise((resolve) => setTimeout(resolve, 10_000));
    return ((Number(shown.title) - first) * 1000) / (performance.now() - began);
  });
  console.log(await page.locator("#scale").textContent(), rate);
}

const [job = "", first = "", second = ""] = process.argv.slice(2);
const lines = async (): Promise<string[]> => (await readFile(first, "utf8")).trim().split("\n");
const jobs: Record<string, () => Promise<void>> = {
  screens,
  file: async () => sudoku("solveAll", [await readFile(first, "utf8")]),
  solve: async () => sudoku("solveAll", await lines()),
  candidates: async () => sudoku("candidates", await lines()),
  life: () => life(first, second),
  soup: () => soup(first),
};
await jobs[job]?.().finally(site.close);
