// The stored form of what a user has entered, in the browser's storage and in a link. See `docs/web.md`.

import { Refusal } from "./faults.js";

const FORMAT = 1;

/** The most bytes that a link may unpack to. */
const LONGEST = 16 << 20;
/** Chromium opens no address of more than 2 MiB. */
const LONGEST_PACKED = 1_500_000;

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

/** Some bytes after a transform, unless they come to more than a limit. */
async function transformed(source: BlobPart, transform: GenericTransformStream, limit: number): Promise<Blob | null> {
  const reader = new Blob([source]).stream().pipeThrough<Uint8Array<ArrayBuffer>>(transform).getReader();
  const parts: BlobPart[] = [];
  for (let length = 0; length <= limit;) {
    const { value } = await reader.read();
    if (!value) return new Blob(parts);
    parts.push(value);
    length += value.length;
  }
  await reader.cancel();
  return null;
}

/** Text as it stands in a link, if it fits: zlib, and then base64url. */
export async function pack(text: string): Promise<string | null> {
  const plain = new Blob([text]);
  const packed = plain.size <= LONGEST && (await transformed(plain, new CompressionStream("deflate"), LONGEST_PACKED));
  if (!packed) return null;
  const base64 = btoa(Array.from(new Uint8Array(await packed.arrayBuffer()), (it) => String.fromCharCode(it)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function unpack(payload: string): Promise<string> {
  let plain: Blob | null;
  try {
    const bytes = Uint8Array.from(atob(payload.replaceAll("-", "+").replaceAll("_", "/")), (it) => it.charCodeAt(0));
    plain = await transformed(bytes, new DecompressionStream("deflate"), LONGEST);
  } catch {
    throw damaged();
  }
  if (!plain) throw new Refusal({ message: "it unpacks to more than the limit of 16 MiB" });
  return plain.text();
}
