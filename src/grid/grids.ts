// Grids in memory, in each of their three forms, checked and sent on as rows.

import { toBytes } from "../base/contents.js";
import { CheeseError, plural, show } from "../base/errors.js";
import { checkLimits, checkSize } from "../base/limits.js";
import type { Steps } from "../base/steps.js";
import type { ComputedGrid, GridLike } from "../base/types.js";
import { packedRows } from "./bits.js";
import { BATCH_CELLS, type RowSink } from "./sink.js";

type Values = ArrayLike<unknown>;

function badGrid(message: string): CheeseError {
  return new CheeseError("BAD_GRID", message);
}

/** An array or a typed array, from this realm or another. */
export function isList(value: unknown): value is Values {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

function isRow(value: unknown): value is Values {
  return isList(value) || typeof value === "string";
}

export function readGrid(grid: GridLike, sink: RowSink): Steps {
  if (Array.isArray(grid)) return readRows(grid, sink);
  if (typeof grid === "object" && grid !== null) {
    if ("data" in grid && isList(grid.data)) return readData(grid.width, grid.height, grid.data, sink);
    if ("row" in grid && typeof grid.row === "function") return readComputed(grid, sink);
    if ("data" in grid) throw badGrid(`data must be an array or a typed array, not ${show(grid.data)}`);
  }
  throw badGrid(
    `expected { width, height, data }, { width, height, row } or an array of rows, not ${show(grid)}; ` +
      "parseGrid reads text, and meltAsync reads streams",
  );
}

function open(sink: RowSink, width: number, height: number): void {
  checkSize(width, height);
  checkLimits(width, height, sink.limit);
  sink.open(width, height);
}

function rowsPerBatch(width: number): number {
  return Math.max(1, Math.floor(BATCH_CELLS / width));
}

function* readData(width: number, height: number, data: Values, sink: RowSink): Steps {
  open(sink, width, height);
  if (data.length !== width * height) {
    const hint = data.length === 4 * width * height ? "; for RGBA pixels, use gridFromImage" : "";
    throw badGrid(`data has ${plural(data.length, "value")}, but ${width} × ${height} needs ${width * height}${hint}`);
  }
  const batch = rowsPerBatch(width) * width;
  const asBytes = ArrayBuffer.isView(data) && data.byteLength === data.length;
  const cells = asBytes ? toBytes(data) : new Uint8Array(batch);
  for (let start = 0; start < data.length; start += batch) {
    const count = Math.min(batch, data.length - start);
    const bad = asBytes ? -1 : convert(data, start, count, cells);
    if (bad >= 0) throw badCell(data[bad], `data[${bad}] (row ${Math.floor(bad / width)}, column ${bad % width})`);
    sink.push(asBytes ? cells.subarray(start, start + count) : cells.subarray(0, count));
    yield;
  }
}

function* readRows(rows: readonly unknown[], sink: RowSink): Steps {
  if (rows.length === 0) throw badGrid("the array has no rows");
  const width = rowAt(rows, 0).length;
  open(sink, width, rows.length);
  const cells = new Uint8Array(width);
  for (let y = 0; y < rows.length; y++) {
    const row = rowAt(rows, y);
    if (row.length !== width) throw badGrid(`row ${y} has ${plural(row.length, "cell")}, but row 0 has ${width}`);
    const bad = convert(row, 0, width, cells);
    if (bad >= 0) throw badCell(row[bad], `row ${y}, column ${bad}`);
    sink.push(cells);
    yield;
  }
}

function rowAt(rows: readonly unknown[], y: number): Values {
  const row = rows[y];
  if (!isRow(row)) throw badGrid(`row ${y} must be an array of cells, not ${show(row)}`);
  return row;
}

function* readComputed(grid: ComputedGrid, sink: RowSink): Steps {
  const { width, height } = grid;
  open(sink, width, height);
  const cells = new Uint8Array(width);
  const bitsOf = sink.pushBits && packedRows.get(grid);
  for (let y = 0; y < height; y++, yield) {
    if (bitsOf) {
      sink.pushBits?.(bitsOf(y));
      continue;
    }
    const returned: unknown = grid.row(y, cells.fill(0));
    if (typeof (returned as PromiseLike<void> | undefined)?.then === "function") {
      throw badGrid("row must fill cells at once, so it cannot be async");
    }
    if (returned !== cells && holdsCheese(returned, width) && !cells.some(Boolean)) {
      throw badGrid(`row(${y}, cells) returned a row, but must fill cells instead`);
    }
    sink.push(cells);
  }
}

function holdsCheese(row: unknown, width: number): boolean {
  if (!isRow(row) || row.length !== width) return false;
  const cells = new Uint8Array(width);
  return convert(row, 0, width, cells) < 0 && cells.includes(1);
}

/** Writes `count` values to `cells` as 0 and 1. Returns the index of the first bad one, or -1. */
function convert(values: Values, start: number, count: number, cells: Uint8Array): number {
  for (let i = 0; i < count; i++) {
    const value = values[start + i];
    if (typeof value === "number" && !Number.isNaN(value)) cells[i] = +(value !== 0);
    else if (typeof value === "boolean" || typeof value === "bigint") cells[i] = value ? 1 : 0;
    else if (value === "0" || value === "1") cells[i] = +(value === "1");
    else return start + i;
  }
  return -1;
}

function badCell(value: unknown, place: string): CheeseError {
  return badGrid(`${place} is ${show(value)}; expected a number, a boolean, "0" or "1"`);
}
