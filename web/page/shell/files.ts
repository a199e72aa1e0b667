// Files in and out.

import { input, isTyping, make } from "./dom.js";
import { Engine } from "./engine.js";
import { Refusal } from "./faults.js";

const LONGEST = 64 << 20;

const decoder = new Engine("text");

/** As UTF-8. */
export async function bytesOf(source: File | string): Promise<Uint8Array> {
  if (new Blob([source]).size > LONGEST) throw new Refusal({ message: "it is longer than the limit of 64 MiB" });
  if (typeof source === "string") return new TextEncoder().encode(source);
  return decoder.run("Reading", async (call) => call.decode(new Uint8Array(await source.arrayBuffer())));
}

/** Takes each file that is chosen with `#file`, dropped or pasted, and text that is dropped or pasted outside a field. */
export function onArrival(take: (source: File | string) => unknown): void {
  const chooser = input("file");
  chooser.addEventListener("change", () => {
    if (chooser.files?.[0]) void take(chooser.files[0]);
    chooser.value = "";
  });
  const arrive = (event: Event, data: DataTransfer | null): void => {
    const source = data?.files[0] ?? (isTyping(event) ? "" : data?.getData("text/plain"));
    if (!source) return;
    event.preventDefault();
    void take(source);
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => arrive(event, event.dataTransfer));
  addEventListener("paste", (event) => arrive(event, event.clipboardData));
}

export function download(name: string, ...parts: (Uint8Array | string)[]): void {
  const href = URL.createObjectURL(new Blob(parts as BlobPart[]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
