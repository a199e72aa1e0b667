// What holds for every page.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import type { Page } from "playwright-core";
import { PAGES, usable, WEB, weight } from "./site.js";
import { PHONE, site, visit } from "./user.js";

const MARKUP = `</text></svg><img id="injected" src="y">'&amp;`;

const linkOf = (state: object): string => `#state=${deflateSync(JSON.stringify(state)).toString("base64url")}`;

async function follow(page: Page, address: string): Promise<void> {
  await page.goto(`${site.address}icon.svg`);
  await page.goto(site.address + address);
}

for (const name of Object.keys(PAGES)) {
  visit(
    name,
    "is under a megabyte, fits a phone, and names all its controls",
    async (_, page) => {
      site.served.clear();
      await page.reload();
      await usable(page, name);
      assert.ok(weight(site) < 1e6);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
      await page.evaluate(() => {
        for (const it of document.querySelectorAll("dialog, details, [hidden]"))
          Object.assign(it, { open: true, hidden: false });
      });
      const { nodes } = await (await page.context().newCDPSession(page)).send("Accessibility.getFullAXTree");
      const roles = /^(button|checkbox|combobox|dialog|gridcell|image|link|radio|slider|spinbutton|textbox)$/;
      const controls = nodes.filter((it) => !it.ignored && roles.test(String(it.role?.value)));
      assert.ok(controls.length > 10);
      assert.deepEqual(
        controls.filter((it) => !it.name?.value).map((it) => String(it.role?.value)),
        [],
      );
    },
    PHONE,
  );
}

const stored = await readFile(join(WEB, "../tests/fixtures/web-1.tsv"), "utf8");
for (const row of stored.trim().split("\n").slice(1)) {
  const [name = "", key = "", selector = "", shown = "", json = "", link = ""] = row.split("\t");
  visit(name, "opens a link and a store of format 1", async (user, page) => {
    await follow(page, `${name}.html${link}`);
    await user.sees(selector, new RegExp(shown));
    await page.goto(`${site.address}icon.svg`);
    await page.evaluate((it) => localStorage.setItem(it.key, it.json), { key, json });
    await follow(page, `${name}.html`);
    await user.sees(selector, new RegExp(shown));
  });
}

visit("alphametic", "loses nothing to a link, whether good, cut short or from a later release", async (user, page) => {
  const [own, link] = ["These are all 7 solutions.", linkOf({ format: 1, sum: "A + A = BB" })];
  await user.press("TWO + TWO = FOUR");
  const refusals = [
    [link.slice(0, -9), /cut short/],
    [linkOf({ format: 1, sum: 7 }), /damaged/],
    [linkOf({ format: 2 }), /format 2/],
    [linkOf({ format: 1, sum: " ".repeat(17 << 20) }), /16 MiB/],
  ] as const;
  for (const [bad, why] of refusals) {
    await follow(page, `alphametic.html${bad}`);
    await user.sees("#notices", why);
    await user.sees("#verdict", own);
  }
  await follow(page, `alphametic.html${link}`);
  await user.sees("#verdict", /no solution/);
  await user.press("Bring it back");
  await user.sees("#verdict", own);
});

visit("sudoku", "keeps markup in any page's puzzle as text", async (user, page) => {
  const quoted = JSON.stringify(MARKUP);
  const grid = Array.from({ length: 4 }, () => [{}, {}, {}, {}]);
  const cases = [
    ["sudoku", { puzzle: JSON.stringify({ size: 4, grid, title: MARKUP, ruleset: MARKUP }) }, "#title"],
    ["river", { puzzle: `title = ${quoted}\ncapacity = 1\n[items]\n${quoted.replace(" ", "")} = {}` }, "#title"],
    ["life", { pattern: `#C ${MARKUP}\n3o!` }, "#comments"],
    ["alphametic", { sum: MARKUP }, "#fault pre"],
  ] as const;
  for (const [name, state, selector] of cases) {
    await follow(page, `${name}.html${linkOf({ format: 1, ...state })}`);
    await user.sees(selector, MARKUP);
    assert.equal(await page.locator("#injected, main img").count(), 0);
  }
});

visit(
  "sudoku",
  "is dark with the system, in its pictures too, and keeps another choice",
  async (user, page) => {
    const ink = (): Promise<number> =>
      page
        .locator("#picture text")
        .first()
        .evaluate((it) => Number(/\d+/.exec(getComputedStyle(it).fill)?.[0]));
    assert.ok((await ink()) > 200);
    await user.press("Dark");
    await page.reload();
    assert.ok((await ink()) < 50);
  },
  { colorScheme: "dark" },
);
