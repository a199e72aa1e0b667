// The library, in a worker. Work is stopped by ending the worker, so even one long call can be; the module stays
// compiled, and the next worker starts in milliseconds.

import type { Progress } from "../replies.js";
import { Activity } from "./activity.js";
import { buffersOf } from "./buffers.js";
import { Refusal, Stopped } from "./faults.js";
import type { Answer, Request } from "./worker.js";

interface Modules {
  alphametic: typeof import("../../generated/wasm/alphametic.js");
  batch: typeof import("../../generated/wasm/batch.js");
  life: typeof import("../../generated/wasm/life.js");
  print: typeof import("../../generated/wasm/print.js");
  river: typeof import("../../generated/wasm/river.js");
  strategies: typeof import("../../generated/wasm/strategies.js");
  sudoku: typeof import("../../generated/wasm/sudoku.js");
  text: typeof import("../../generated/wasm/text.js");
}

/** A module's functions, which now answer later. A typed array that is given to one is left empty. */
export type Calls<Name extends keyof Modules> = {
  [Key in keyof Modules[Name]]: Modules[Name][Key] extends (...values: infer Values) => infer Result
    ? (...values: Values) => Promise<Result>
    : never;
};

const compiled = new Map<string, Promise<WebAssembly.Module>>();

function compile(name: string): Promise<WebAssembly.Module> {
  const module = compiled.get(name) ?? WebAssembly.compileStreaming(fetch(`wasm/${name}_bg.wasm`));
  compiled.set(name, module);
  module.catch(() => compiled.delete(name));
  return module;
}

export class Engine<Name extends keyof Modules> {
  /** For calls that are always quick. */
  readonly call = this.#calls(() => undefined);
  /** Is told when the worker has failed, and whatever it kept is lost. */
  onCrash = (): void => undefined;

  #worker: Promise<Worker> | undefined;
  #waiting: { resolve: (value: unknown) => void; reject: (error: Error) => void }[] = [];
  #job: { activity: Activity; ended?: Stopped } | undefined;

  constructor(private readonly name: Name) {}

  /** Does work that may be long, with a sign of progress and a Stop button. It replaces any that is under way. */
  async run<T>(doing: string, work: (call: Calls<Name>, activity: Activity) => Promise<T>): Promise<T> {
    this.cancel();
    const job: { activity: Activity; ended?: Stopped } = { activity: new Activity(doing, () => this.cancel(true)) };
    this.#job = job;
    try {
      return await work(
        this.#calls(() => job.ended),
        job.activity,
      );
    } finally {
      job.activity.end();
      if (this.#job === job) this.#job = undefined;
    }
  }

  cancel(isByUser = false): void {
    if (!this.#job) return;
    this.#job.ended = new Stopped(isByUser);
    if (this.#waiting.length > 0) this.#end(this.#job.ended);
    this.#job = undefined;
  }

  #calls(ended: () => Stopped | undefined): Calls<Name> {
    const call = (name: string, values: unknown[]): Promise<unknown> =>
      new Promise((resolve, reject) => {
        if (ended()) return reject(ended());
        this.#waiting.push({ resolve, reject });
        const starting = (this.#worker ??= this.#start());
        starting.then(
          (worker) => worker.postMessage({ name, values } satisfies Request, buffersOf(values)),
          (error: Error) => this.#worker === starting && this.#crash(`it could not be loaded (${error.message})`),
        );
      });
    const get =
      (_: object, name: string) =>
      (...values: unknown[]) =>
        call(name, values);
    return new Proxy({}, { get }) as Calls<Name>;
  }

  async #start(): Promise<Worker> {
    const module = await compile(this.name);
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const script = new URL(`../wasm/${this.name}.js`, import.meta.url).href;
    worker.postMessage({ script, module } satisfies Request);
    worker.addEventListener("error", () => this.#crash("it could not be started"));
    worker.addEventListener("message", ({ data }: MessageEvent<Answer | Progress>) => {
      if ("doing" in data) this.#job?.activity.report(data);
      else if ("crash" in data) this.#crash(`it may have run out of memory (${data.crash})`);
      else if ("fault" in data) this.#waiting.shift()?.reject(new Refusal(data.fault));
      else this.#waiting.shift()?.resolve(data.value);
    });
    return worker;
  }

  #crash(cause: string): void {
    this.#end(new Refusal({ message: `the engine failed: ${cause}`, help: "nothing that you entered is lost" }));
    this.onCrash();
  }

  #end(error: Error): void {
    this.#worker?.then(
      (worker) => worker.terminate(),
      () => undefined,
    );
    this.#worker = undefined;
    for (const { reject } of this.#waiting.splice(0)) reject(error);
  }
}
