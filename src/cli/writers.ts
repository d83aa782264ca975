// Grids and melt hours as the bytes of a file, a row at a time.

import type { ComputedGrid, Left, TimedMeltResult } from "../base/types.js";
import { bitsOfRow, packBits } from "../grid/bits.js";
import { rowsAsText, sizeLine } from "../grid/format.js";
import { bar } from "./progress.js";

export type GridFormat = "text" | "pbm";

const BATCH_BYTES = 2 ** 18;
const NEWLINE = 0x0a;

/** Joins rows into chunks that are worth a write. */
function* batched(head: string, height: number, row: (y: number) => Uint8Array, label?: string): Generator<Uint8Array> {
  let parts: Uint8Array[] = [Buffer.from(head, "latin1")];
  for (let y = 0, bytes = 0; y < height; y++) {
    parts.push(row(y));
    bytes += parts[parts.length - 1].length;
    if (bytes < BATCH_BYTES && y < height - 1) continue;
    yield Buffer.concat(parts);
    [parts, bytes] = [[], 0];
    if (label) bar.update(label, y + 1, height);
  }
}

/** With a `label`, these show their progress. */
export function gridChunks(grid: ComputedGrid | Left, format: GridFormat, label?: string): Generator<Uint8Array> {
  const { width, height } = grid;
  const cells = new Uint8Array(width);
  const cellsOf = (y: number): Uint8Array => {
    grid.row(y, cells.fill(0));
    return cells;
  };
  if (format === "text") return batched(sizeLine(width, height), height, (y) => rowsAsText(cellsOf(y), width), label);
  const bitsOf = (y: number): Uint8Array => ("bits" in grid ? bitsOfRow(grid, y) : packBits(cellsOf(y)));
  return batched(`P4\n${width} ${height}\n`, height, bitsOf, label);
}

export function npyChunks({ width, height, times }: TimedMeltResult, label?: string): Generator<Uint8Array> {
  // The values start at a multiple of 64 bytes, as NumPy has them.
  const header = `${`{'descr': '<u2', 'fortran_order': False, 'shape': (${height}, ${width}), }`.padEnd(117)}\n`;
  const head = `\x93NUMPY\x01\x00${String.fromCharCode(header.length)}\x00${header}`;
  return batched(head, height, (y) => new Uint8Array(times.buffer, 2 * y * width, 2 * width), label);
}

export function csvChunks(result: TimedMeltResult, label?: string): Generator<Uint8Array> {
  return batched(
    "",
    result.height,
    rowWriter(result, (hour) => `${hour},`),
    label,
  );
}

export function tableChunks(result: TimedMeltResult, label?: string): Generator<Uint8Array> {
  const { width, height, hours } = result;
  return batched(
    sizeLine(width, height),
    height,
    rowWriter(result, (hour) => `${String(hour).padStart(String(hours).length)} `),
    label,
  );
}

/** Each hour is spelt once, with its separator, in a slot of eight bytes that is copied whole. */
function rowWriter(
  { width, hours, times }: TimedMeltResult,
  spell: (hour: number) => string,
): (y: number) => Uint8Array {
  const slots = new Int32Array(2 * (hours + 1));
  const slotBytes = Buffer.from(slots.buffer);
  const lengths = Uint8Array.from({ length: hours + 1 }, (_, hour) => slotBytes.write(spell(hour), 8 * hour));
  const text = new Uint8Array(8 * width);
  const view = new DataView(text.buffer);
  return (y) => {
    let at = 0;
    for (let i = y * width, end = i + width; i < end; i++) {
      const hour = times[i];
      view.setInt32(at, slots[2 * hour], true);
      view.setInt32(at + 4, slots[2 * hour + 1], true);
      at += lengths[hour];
    }
    text[at - 1] = NEWLINE;
    return text.slice(0, at);
  };
}
