// Grids in memory, in each of their forms, checked and sent on as rows.

import { toBytes } from "../base/contents.js";
import { CheeseError, expected, plural, show } from "../base/errors.js";
import { checkLimits, checkSize } from "../base/limits.js";
import { finish, isPromise, type Steps } from "../base/steps.js";
import type { ComputedGrid, GridLike, PackedGrid, Warning } from "../base/types.js";
import { bitsOfRow, checkBits, isLeft, unpackBits } from "./bits.js";
import { type Mask, noAir, notACell } from "./numbers.js";
import { type RowSink, rowsPerBatch } from "./sink.js";
import { AirCheck, convertValues, isBytes, isList, type Values } from "./values.js";

type Form = "rows" | "data" | "computed" | "packed";

function badGrid(message: string): CheeseError {
  return new CheeseError("BAD_GRID", message);
}

function isRow(value: unknown): value is Values {
  return isList(value) || typeof value === "string";
}

/** A canvas can give its pixels as floats from 0 to 1, which would all be taken for transparent, or for cheese. */
export function refuseFloatPixels(source: unknown): void {
  const { pixelFormat } = Object(source);
  if (typeof pixelFormat !== "string" || !/float/i.test(pixelFormat)) return;
  throw badGrid(`these pixels are floats, ${show(pixelFormat)}. Ask for 8-bit pixels, with pixelFormat "rgba-unorm8".`);
}

/** `advice` is for a value that is no grid at all. */
export function formOf(grid: unknown, advice = "Use parseGrid for text, and meltAsync for a stream."): Form {
  refuseFloatPixels(grid);
  const parts = Object(grid);
  if (Array.isArray(grid)) return "rows";
  if (isList(parts.data)) return "data";
  if (typeof parts.row === "function" && !isLeft(parts)) return "computed";
  if ("bits" in parts) return "packed";
  if ("data" in parts) throw badGrid(`data must be an array or a typed array, not ${show(parts.data)}`);
  throw badGrid(expected("{ width, height } with data, bits or row, or an array of rows", grid, advice));
}

/** A grid in memory raises no doubt, so there are no warnings. */
export function* readGrid(grid: GridLike, sink: RowSink, mask?: Mask): Steps<Warning[]> {
  const [form, parts] = [formOf(grid), Object(grid)];
  if (form === "rows") yield* readRows(parts, sink, mask);
  else if (form === "data") yield* readData(parts.width, parts.height, parts.data, sink, mask);
  else yield* form === "computed" ? readComputed(parts, sink) : readPacked(parts, sink);
  return [];
}

/** Finds every fault that shows without a call of the grid's `row`. Returns the grid's size. */
export function checkGrid(grid: GridLike): { width: number; height: number } {
  let size = Object(grid);
  const note = (width: number, height: number): void => {
    size = { width, height };
  };
  if (formOf(grid) === "computed") checkSize(size.width, size.height);
  else finish(readGrid(grid, { limit: undefined, open: note, push() {}, pushBits() {} }));
  return size;
}

function open(sink: RowSink, width: number, height: number): void {
  checkSize(width, height);
  checkLimits(width, height, sink.limit);
  sink.open(width, height);
}

function* readData(width: number, height: number, data: Values, sink: RowSink, mask: Mask): Steps {
  open(sink, width, height);
  if (data.length !== width * height) {
    const mayBePixels = [2, 3, 4].includes(data.length / (width * height));
    const hint = mayBePixels ? ". If these are pixels, give their channels, or pass them through gridFromImage." : "";
    throw badGrid(`data has ${plural(data.length, "value")}, but ${width} × ${height} needs ${width * height}${hint}`);
  }
  const batch = rowsPerBatch(width) * width;
  const bytes = isBytes(data) ? toBytes(data) : undefined;
  const buffer = bytes ?? new Uint8Array(batch);
  const air = new AirCheck();
  for (let start = 0; start < data.length; start += batch, yield) {
    const cells = bytes?.subarray(start, start + batch) ?? buffer.subarray(0, data.length - start);
    const bad = bytes ? -1 : convertValues(data, start, cells, sink.simd, mask);
    if (bad >= 0)
      throw badCell(data[bad], `data[${bad}] (row ${Math.floor(bad / width)}, column ${bad % width})`, mask);
    air.look(cells, data, start);
    sink.push(cells);
  }
  if (air.fails && !mask) throw badGrid(noAir(mask));
}

function* readPacked(grid: PackedGrid, sink: RowSink): Steps {
  open(sink, grid.width, grid.height);
  checkBits(grid);
  const cells = new Uint8Array(grid.width);
  for (let y = 0; y < grid.height; y++, yield) {
    if (sink.pushBits) sink.pushBits(bitsOfRow(grid, y));
    else sink.push(unpackBits(bitsOfRow(grid, y), cells));
  }
}

function* readRows(rows: readonly unknown[], sink: RowSink, mask: Mask): Steps {
  if (rows.length === 0) throw badGrid("the array has no rows");
  const width = rowAt(rows, 0).length;
  open(sink, width, rows.length);
  const cells = new Uint8Array(width);
  const air = new AirCheck();
  for (let y = 0; y < rows.length; y++) {
    const row = rowAt(rows, y);
    if (row.length !== width) throw badGrid(`row ${y} has ${plural(row.length, "cell")}, but row 0 has ${width}`);
    const bad = convertValues(row, 0, cells, sink.simd, mask);
    if (bad >= 0) throw badCell(row[bad], `row ${y}, column ${bad}`, mask);
    air.look(cells, row);
    sink.push(cells);
    yield;
  }
  if (air.fails && !mask) throw badGrid(noAir(mask));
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
  for (let y = 0; y < height; y++, yield) {
    const returned: unknown = grid.row(y, cells.fill(0));
    if (isPromise(returned)) throw badGrid("row must fill cells at once, so it cannot be async");
    if (returned !== cells && holdsCheese(returned, width) && !cells.some(Boolean)) {
      throw badGrid(`row(${y}, cells) returned a row, but must fill cells instead`);
    }
    sink.push(cells);
  }
}

function holdsCheese(row: unknown, width: number): boolean {
  if (!isRow(row) || row.length !== width) return false;
  const cells = new Uint8Array(width);
  return convertValues(row, 0, cells) < 0 && cells.some(Boolean);
}

function badCell(value: unknown, place: string, mask: Mask): CheeseError {
  if (typeof value === "number" || typeof value === "bigint") return badGrid(notACell(place, value, mask));
  return badGrid(`${place} is ${show(value)}; expected a number, a boolean, "0" or "1"`);
}
