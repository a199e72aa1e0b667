// The stored form of what a user has entered, in the browser's storage and in a link. See `docs/web.md`.

import { Refusal } from "./faults.js";

const FORMAT = 1;

/** The most bytes that a link may unpack to. */
const LONGEST = 16 << 20;

/** None may be called `format`. */
export type Fields = Record<string, string | number | boolean>;

const damaged = (): Refusal =>
  new Refusal({ message: "it is cut short or damaged", help: "copy the whole of a link again, on one line" });

export const write = (fields: Fields): string => JSON.stringify({ format: FORMAT, ...fields });

/** The fields of a text that are among the `known` ones. Each must have the type that it has there. */
export function read<State extends Fields>(text: string, known: State): Partial<State> {
  let stored: Record<string, unknown>;
  try {
    stored = { ...(JSON.parse(text) as object) };
  } catch {
    throw damaged();
  }
  if (typeof stored["format"] !== "number") throw damaged();
  if (stored["format"] !== FORMAT) {
    throw new Refusal({ message: `it is in format ${stored["format"]}, and this release reads only format ${FORMAT}` });
  }
  const fields = Object.entries(stored).filter(([key]) => Object.hasOwn(known, key));
  if (fields.some(([key, value]) => typeof value !== typeof known[key])) throw damaged();
  return Object.fromEntries(fields) as Partial<State>;
}

/** Text as it stands in a link: zlib, and then base64url. */
export async function pack(text: string): Promise<string> {
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function unpack(payload: string): Promise<string> {
  let length = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      length += chunk.length;
      if (length > LONGEST) output.error();
      else output.enqueue(chunk);
    },
  });
  try {
    const bytes = Uint8Array.from(atob(payload.replaceAll("-", "+").replaceAll("_", "/")), (it) => it.charCodeAt(0));
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return await new Response(unpacked.pipeThrough(limit)).text();
  } catch {
    throw length > LONGEST ? new Refusal({ message: "it unpacks to more than the limit of 16 MiB" }) : damaged();
  }
}
