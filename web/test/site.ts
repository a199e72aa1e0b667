// The built site on a local server, and a browser to visit it with.

import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { delimiter, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { type Browser, chromium, type Page } from "playwright-core";

/** The folder `web`, seen from where this is compiled to. */
export const WEB = fileURLToPath(new URL("../..", import.meta.url));

/** A site may be published in a folder. */
const FOLDER = "/quandary/";

/** Each page, and something that is there once it can be used. */
export const PAGES: Record<string, string> = {
  index: ".runner svg",
  sudoku: "#verdict:not(:empty)",
  life: "#population:not(:empty)",
  river: "#scene svg",
  alphametic: "#verdict:not(:empty)",
};

export function usable(page: Page, name: string): Promise<void> {
  const sign = page.locator(PAGES[name] ?? "");
  return sign.first().waitFor();
}

/** The bytes, under gzip, of all that has been served. */
export const weight = ({ served }: Site): number =>
  Array.from(served.values()).reduce((sum, file) => sum + gzipSync(file).length, 0);

const TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export interface Site {
  address: string;
  browser: Browser;
  /** Each file that has been sent, by its path. */
  served: Map<string, Buffer>;
  close: () => Promise<void>;
}

function findChromium(): string {
  const folders = process.env["PATH"]?.split(delimiter) ?? [];
  const names = ["google-chrome", "chromium", "chromium-browser"];
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env["CHROMIUM"] ?? paths.find((path) => existsSync(path));
  if (!found) throw new Error("no Chromium is on the PATH: install it, or name it in CHROMIUM");
  return found;
}

export async function openSite(): Promise<Site> {
  const served = new Map<string, Buffer>();
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    const path = pathname.startsWith(FOLDER) ? pathname.slice(FOLDER.length) || "index.html" : "missing";
    readFile(join(WEB, "dist", path)).then(
      (file) => {
        served.set(path, file);
        response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "text/plain" }).end(file);
      },
      () => response.writeHead(pathname === "/favicon.ico" ? 204 : 404).end(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`;
  return { address, browser, served, close: () => browser.close().finally(() => server.close()) };
}
