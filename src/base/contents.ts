import { CheeseError, kindOf } from "./errors.js";
import type { Steps } from "./steps.js";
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

export type LengthGuard = <T>(reading: Steps<T>) => Steps<T>;

/** Undefined for all but an array or a buffer. Another object's `length` is its own affair. */
function lengthOf(value: unknown): number | undefined {
  if (Array.isArray(value)) return value.length;
  const isBinary = ArrayBuffer.isView(value) || kindOf(value).endsWith("ArrayBuffer");
  return isBinary ? (value as ArrayBuffer | ArrayBufferView).byteLength : undefined;
}

/**
 * Notes the length of the array that a source has now, and returns a guard for reading it later.
 * A buffer that is transferred meanwhile becomes empty, which a reader would take for the grid's end.
 */
export function lengthGuard(source: unknown): LengthGuard {
  const { data, bits } = Object(source);
  const array = [source, data, kindOf(bits) === "Uint8Array" && bits].find((part) => lengthOf(part) !== undefined);
  const length = lengthOf(array);
  return function* (reading) {
    while (lengthOf(array) === length) {
      const step = reading.next();
      if (step.done) return step.value;
      yield step.value;
    }
    throw new CheeseError(
      "BAD_GRID",
      "the array was detached or resized while it was being read. Leave it alone until the call settles, or pass a copy.",
    );
  };
}
