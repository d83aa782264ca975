// Each cell's melt hour as the bytes of a file, a row at a time.

import type { TimedMeltResult } from "../base/types.js";
import { batched } from "../grid/chunker.js";
import { npyHeader, sizeLine } from "../grid/format.js";
import { bar } from "./progress.js";

const NEWLINE = 0x0a;

/** With a `label`, this shows its progress. */
export function timesChunks(
  result: TimedMeltResult,
  format: "npy" | "csv" | "table",
  label?: string,
): Generator<Uint8Array> {
  const { width, height, hours } = result;
  const file = (head: string, rows: Iterable<Uint8Array>) => batched(head, bar.track(label, rows, height));
  if (format === "npy") return file(npyHeader("<u2", width, height), rawRows(result));
  if (format === "csv") return file("", speltRows(result, 0, ","));
  return file(sizeLine(width, height), speltRows(result, String(hours).length, " "));
}

function* rawRows({ width, height, times }: TimedMeltResult): Generator<Uint8Array> {
  for (let y = 0; y < height; y++) yield new Uint8Array(times.buffer, 2 * y * width, 2 * width);
}

/** Each hour is spelt once, with its separator, in a slot of eight bytes that is copied whole. */
function* speltRows(result: TimedMeltResult, digits: number, separator: string): Generator<Uint8Array> {
  const { width, height, hours, times } = result;
  const spell = (hour: number): string => String(hour).padStart(digits) + separator;
  const slots = new Int32Array(2 * (hours + 1));
  const slotBytes = Buffer.from(slots.buffer);
  const lengths = Uint8Array.from({ length: hours + 1 }, (_, hour) => slotBytes.write(spell(hour), 8 * hour));
  const text = new Uint8Array(8 * width);
  const view = new DataView(text.buffer);
  const row = (y: number): Uint8Array => {
    let at = 0;
    for (let i = y * width, end = i + width; i < end; i++) {
      const hour = times[i];
      view.setInt32(at, slots[2 * hour], true);
      view.setInt32(at + 4, slots[2 * hour + 1], true);
      at += lengths[hour];
    }
    text[at - 1] = NEWLINE;
    return text.subarray(0, at);
  };
  for (let y = 0; y < height; y++) yield row(y);
}
