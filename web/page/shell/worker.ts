// Runs one module of WebAssembly, off the page's thread. It is sent the module, and then calls, which it answers in
// order. A module posts its own progress.

import type { Fault } from "../replies.js";
import { buffersOf } from "./buffers.js";

export type Request = { script: string; module: WebAssembly.Module } | { name: string; values: unknown[] };
export type Answer = { value: unknown } | { fault: Fault } | { crash: string };

type Exports = Record<string, (...values: unknown[]) => unknown>;

let exported: Exports = {};
let queue = Promise.resolve();

async function serve(request: Request): Promise<void> {
  if ("module" in request) {
    exported = (await import(request.script)) as Exports;
    await exported["default"]?.({ module_or_path: request.module });
  } else {
    const value = exported[request.name]?.(...request.values);
    postMessage({ value } satisfies Answer, { transfer: buffersOf([value].flat()) });
  }
}

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  // The engine's own faults are plain objects. After anything else, its memory cannot be trusted.
  const refuse = (thrown: unknown): void =>
    postMessage((thrown instanceof Error ? { crash: thrown.message } : { fault: thrown as Fault }) satisfies Answer);
  queue = queue.then(() => serve(data)).catch(refuse);
});
