// A person at the site. Every visit also fails if a page throws, breaks its own policy, or asks another site for anything.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { openSite, usable, WEB } from "./site.js";

export const site = await openSite();
after(site.close);

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

const PATIENCE = 60_000;

/** What the command prints, as `cargo test` built it. */
export function command(words: string[], input: string | Buffer = ""): { out: Buffer; said: string } {
  const { stdout, stderr, error } = spawnSync(join(WEB, "../target/debug/quandary"), words, { input });
  assert.ifError(error);
  return { out: stdout, said: stderr.toString() };
}

export const printed = (words: string[], input = ""): string => command(words, input).out.toString().trim();

/** Tries a check again and again, until it holds or patience runs out. */
export async function soon(check: () => Promise<void>): Promise<void> {
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await setTimeout(25)) {
    try {
      return await check();
    } catch {
      continue;
    }
  }
  await check();
}

export class User {
  constructor(readonly page: Page) {}

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true }).first();
  }

  async press(...names: (string | RegExp)[]): Promise<void> {
    for (const name of names) await this.button(name).click();
  }

  choose(name: string): Promise<void> {
    return this.page.getByRole("radio", { name }).check();
  }

  /** Sets a field of the dialog that is open, or else of the page. */
  async fill(label: string, value: string): Promise<void> {
    const holder = this.page.locator("main, dialog[open]").last();
    const field = holder
      .getByLabel(new RegExp(`^\\s*${label}`))
      .and(holder.locator("input, select, textarea"))
      .first();
    if (await field.evaluate((it) => it.tagName === "SELECT")) await field.selectOption(value);
    else await field.fill(value);
  }

  async text(selector: string): Promise<string> {
    return (await this.page.locator(selector).allTextContents()).join("\n");
  }

  sees(selector: string, wanted: string | RegExp): Promise<void> {
    return soon(async () => {
      const text = await this.text(selector);
      if (typeof wanted === "string") assert.equal(text, wanted);
      else assert.match(text, wanted);
    });
  }

  /** Waits for an error, and holds it to be the one that the command gave. */
  async seesFault(selector: string, said: string): Promise<void> {
    await this.sees(`${selector} .fault`, /^error: /);
    const message = (await this.text(`${selector} .fault p:first-child`)).replace(
      /^error: (line \d+, column \d+: )?/,
      "",
    );
    assert.ok(message.length > 10 && said.includes(message), `"${message}" is not in:\n${said}`);
  }

  closes(): Promise<void> {
    return this.page.locator("dialog[open]").waitFor({ state: "detached" });
  }

  /** Pastes with no field in focus. */
  async paste(text: string): Promise<void> {
    await this.page.evaluate((pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  opens(buffer: Buffer): Promise<void> {
    return this.page.locator("#file").setInputFiles({ name: "file", mimeType: "text/plain", buffer });
  }

  async download(name: string): Promise<Buffer> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return readFile(await download.path());
  }

  async saves(format: string): Promise<Buffer> {
    await this.press("Save…");
    await this.fill("Format", format);
    return this.download("Download");
  }

  /** Goes to the link that the page offers, as someone who has not been here before. */
  async followOwnLink(): Promise<void> {
    await this.press("Share");
    const field = this.page.locator("#share-link");
    await soon(async () => assert.match(await field.inputValue(), /#state=/));
    const link = await field.inputValue();
    await this.page.goto(`${site.address}icon.svg`);
    await this.page.evaluate(() => localStorage.clear());
    await this.page.goto(link);
  }
}

export function visit(
  name: string,
  title: string,
  act: (user: User, page: Page) => Promise<void>,
  options: BrowserContextOptions = {},
): void {
  void test(`${name}: ${title}`, async () => {
    const context = await site.browser.newContext({ reducedMotion: "reduce", ...options });
    const faults: string[] = [];
    context.setDefaultTimeout(PATIENCE);
    context.on("weberror", (it) => faults.push(it.error().message));
    context.on("console", (it) => it.type() === "error" && faults.push(it.text()));
    context.on(
      "request",
      (it) => it.url().replace("blob:", "").startsWith(new URL(site.address).origin) || faults.push(it.url()),
    );
    try {
      const page = await context.newPage();
      await page.goto(`${site.address}${name}.html`);
      await usable(page, name);
      await act(new User(page), page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}
