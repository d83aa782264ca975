import { kindOf } from "./errors.js";
import type { FileContents } from "./types.js";

export function isFileContents(value: unknown): value is FileContents {
  return typeof value === "string" || /^Uint8Array$|ArrayBuffer$/.test(kindOf(value));
}

/** A plain view of the same bytes. A detached buffer is empty, and cannot be viewed. */
export function toBytes(contents: ArrayBufferView | ArrayBuffer): Uint8Array {
  if (contents.byteLength === 0) return new Uint8Array(0);
  if (ArrayBuffer.isView(contents)) return new Uint8Array(contents.buffer, contents.byteOffset, contents.byteLength);
  return new Uint8Array(contents);
}
