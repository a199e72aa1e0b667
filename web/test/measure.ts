// The browser's side of the benchmark `web`, which compares it with the native program. Each job prints a line for
// each case: an answer, a space and a number.

import { readFile } from "node:fs/promises";
import type { Page } from "playwright-core";
import { openSite, PAGES, usable, weight } from "./site.js";

type Call = "advance" | "aimAt" | "candidates" | "solveAll" | "status";
type Calls = Record<Call, (...values: unknown[]) => Promise<unknown>>;

const site = await openSite();

async function visit(name: string, viewport = { width: 1920, height: 1080 }): Promise<Page> {
  const page = await site.browser.newPage({ viewport });
  await page.goto(`${site.address}${name}.html`);
  await usable(page, name);
  return page;
}

/** The bytes, under gzip, of all that each page asks for by itself. */
async function screens(): Promise<void> {
  for (const name of Object.keys(PAGES)) {
    site.served.clear();
    const page = await visit(name);
    await page.waitForTimeout(1000);
    await page.close();
    console.log(name, weight(site));
  }
}

/** The seconds from each call on the page's thread until its reply is there, and is laid out if it is a picture. */
async function sudoku(name: Call, texts: string[]): Promise<void> {
  const page = await visit("sudoku");
  const time = async (job: { module: string; name: Call; texts: string[] }): Promise<string[]> => {
    const { quick, batch } = (await import(job.module)) as { quick: Calls; batch: { call: Calls } };
    // Loading the module is not timed.
    await batch.call.solveAll(new Uint8Array());
    const [frame, lines] = [document.getElementById("picture") as HTMLElement, [] as string[]];
    for (const text of job.texts) {
      const bytes = new TextEncoder().encode(text);
      const began = performance.now();
      const reply = (await (job.name === "solveAll" ? batch.call.solveAll(bytes) : quick.candidates(text))) as
        BlobPart[] | { picture: string };
      if ("picture" in reply) Object.assign(frame, { innerHTML: reply.picture }).getBoundingClientRect();
      const seconds = (performance.now() - began) / 1000;
      lines.push(`${"picture" in reply ? "drawn" : (await new Blob(reply).text()).trim()} ${seconds}`);
    }
    return lines;
  };
  console.log((await page.evaluate(time, { module: `${site.address}sudoku/state.js`, name, texts })).join("\n"));
}

/** The population, and the seconds to reach it in the slices that the page uses. */
async function life(file: string, generations: string): Promise<void> {
  const page = await visit("life");
  await page.locator("#file").setInputFiles(file);
  await page.locator("#population:not([title='36'])").waitFor();
  await page.waitForTimeout(500);
  const time = async (job: { module: string; generations: string }): Promise<string> => {
    const { call } = ((await import(job.module)) as { session: { call: Calls } }).session;
    const began = performance.now();
    await call.aimAt(job.generations);
    while (!(await call.advance(50)));
    const { population } = (await call.status()) as { population: string };
    return `${population} ${(performance.now() - began) / 1000}`;
  };
  console.log(await page.evaluate(time, { module: `${site.address}life/state.js`, generations }));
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
    const [start, began] = [Number(shown.title), performance.now()];
    await new Promise((resolve) => setTimeout(resolve, 10_000));
    return ((Number(shown.title) - start) * 1000) / (performance.now() - began);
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
