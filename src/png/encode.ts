// A grid as the bytes of a file, in each format that is written.

import { lengthGuard } from "../base/contents.js";
import { checkOption, GRID_FORMATS } from "../base/options.js";
import type { GridFormat, GridLike } from "../base/types.js";
import { BitRows } from "../grid/bit-rows.js";
import { unpackBits } from "../grid/bits.js";
import { batched, type Chunk } from "../grid/chunker.js";
import { npyHeader, rowsAsText, sizeLine } from "../grid/format.js";
import { checkGrid, readGrid } from "../grid/grids.js";
import { pngChunks } from "./write.js";

const BLACK = [0, 0, 0];
const YELLOW = [247, 200, 72];

type Rows = Iterable<Uint8Array>;

/** A grid's rows at a bit a cell. The grid is read only as far as they are taken. */
export function* packedRows(grid: GridLike): Rows {
  const rows = new BitRows(undefined);
  for (const _ of lengthGuard(grid)(readGrid(grid, rows))) yield* rows.take();
}

function* asCells(rows: Rows, width: number): Rows {
  const cells = new Uint8Array(width);
  for (const bits of rows) yield unpackBits(bits, cells);
}

function* asText(rows: Rows, width: number): Rows {
  const text = new Uint8Array(2 * width);
  for (const cells of asCells(rows, width)) yield rowsAsText(cells, width, text);
}

export function encodeRows(rows: Rows, width: number, height: number, format: GridFormat): Generator<Chunk> {
  if (format === "text") return batched(sizeLine(width, height), asText(rows, width));
  if (format === "pbm") return batched(`P4\n${width} ${height}\n`, rows);
  if (format === "npy") return batched(npyHeader("|b1", width, height), asCells(rows, width));
  return pngChunks({ width, height, depth: 1, colors: [BLACK, YELLOW], rows });
}

/**
 * Writes a grid as a text, PBM, .npy or PNG file, at any size and with no WebAssembly. The chunks are made as they
 * are taken, and each is yours to keep: pass them to `writeFile`, or spread them into a `Blob`.
 * @throws `CheeseError` if the grid is malformed, or the format is unknown.
 * @example
 * const file = new Blob([...encodeGrid(["111", "101", "111"], "png")]);
 * console.log((await meltFile(file)).hours); // 2
 */
export function encodeGrid(grid: GridLike, format: GridFormat): Iterable<Uint8Array<ArrayBuffer>> {
  checkOption(GRID_FORMATS.includes(format), "format", `one of ${GRID_FORMATS.join(", ")}`, format);
  const { width, height } = checkGrid(grid);
  // A generator alone would give an empty file when it was used a second time.
  return { [Symbol.iterator]: () => encodeRows(packedRows(grid), width, height, format) };
}
