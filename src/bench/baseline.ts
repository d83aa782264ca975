// The same answers in pure TypeScript and linear time: each cell counts down its exposed sides.

import { allocate, PER_CELL_OUTPUT } from "../base/limits.js";
import { checkNames, meltSettings } from "../base/options.js";
import { finish } from "../base/steps.js";
import type { GridLike, GridOptions, Only, ResultOf } from "../base/types.js";
import { readGrid } from "../grid/grids.js";
import { bitOf, type RowSink } from "../grid/sink.js";

// A cheese cell's counter is the sides that it still needs. The frame is outside from the start.
const OUTSIDE = 0;
const SEALED = 3;

/** The counters, in a frame: one column that both sides share, and two rows above and below. */
class Counters implements RowSink {
  readonly limit = PER_CELL_OUTPUT;
  width = 0;
  height = 0;
  values = new Uint8Array(0);
  #next = 0;

  constructor(readonly sides: number) {}

  /** The index of a cell. The frame is at -1, and at the width and the height. */
  at(x: number, y: number): number {
    return (y + 2) * (this.width + 1) + x + 1;
  }

  open(width: number, height: number): void {
    this.width = width;
    this.height = height;
    this.values = allocate(Uint8Array, this.at(0, height + 2));
    this.#next = this.at(0, 0);
  }

  push(cells: Uint8Array): void {
    const { values, width, sides } = this;
    let next = this.#next;
    for (let row = 0; row < cells.length; row += width, next++) {
      for (let i = row; i < row + width; i++) values[next++] = SEALED - (SEALED - sides) * bitOf(cells[i]);
    }
    this.#next = next;
  }
}

/**
 * Exposes the neighbours of the first `count` cells of `opened`, and of the air that this floods.
 * Returns how many cells it put in `melting`. The four sides are written out, as V8 unrolls no loop.
 */
function expose(values: Uint8Array, stride: number, opened: Int32Array, count: number, melting: Int32Array): number {
  let melts = 0;
  let top = count;
  while (top > 0) {
    const cell = opened[--top];
    const west = values[cell - 1];
    if (west !== OUTSIDE) {
      values[cell - 1] = +(west === 2);
      if (west === 1) melting[melts++] = cell - 1;
      else if (west === SEALED) opened[top++] = cell - 1;
    }
    const east = values[cell + 1];
    if (east !== OUTSIDE) {
      values[cell + 1] = +(east === 2);
      if (east === 1) melting[melts++] = cell + 1;
      else if (east === SEALED) opened[top++] = cell + 1;
    }
    const north = values[cell - stride];
    if (north !== OUTSIDE) {
      values[cell - stride] = +(north === 2);
      if (north === 1) melting[melts++] = cell - stride;
      else if (north === SEALED) opened[top++] = cell - stride;
    }
    const south = values[cell + stride];
    if (south !== OUTSIDE) {
      values[cell + stride] = +(south === 2);
      if (south === 1) melting[melts++] = cell + stride;
      else if (south === SEALED) opened[top++] = cell + stride;
    }
  }
  return melts;
}

/** The options of `meltBaseline`. */
export type BaselineOptions = Pick<GridOptions, "sides" | "times">;

/**
 * Melts a grid with no WebAssembly, and says how many hours that takes.
 * @throws `CheeseError` if the grid is malformed or too large, or an option is wrong.
 * @example
 * console.log(meltBaseline(["111", "101", "111"]).hours); // 2
 */
export function meltBaseline<const Given = object>(
  grid: GridLike,
  options = {} as Only<Given, BaselineOptions>,
): ResultOf<Given> {
  checkNames(options, ["sides", "times"]);
  const settings = meltSettings(options);
  const counters = new Counters(settings.sides);
  const warnings = finish(readGrid(grid, counters));
  const { width, height, values } = counters;
  const stride = width + 1;
  const times = settings.times ? allocate(Uint16Array, width * height) : undefined;
  let opened = allocate(Int32Array, values.length);
  let melting = allocate(Int32Array, values.length);

  let count = 0;
  for (let y = 0; y <= height; y++) opened[count++] = counters.at(-1, y);
  for (let x = 0; x < width; x++) {
    opened[count++] = counters.at(x, -1);
    opened[count++] = counters.at(x, height);
  }
  const melted: number[] = [];
  for (;;) {
    count = expose(values, stride, opened, count, melting);
    if (count === 0) break;
    const hour = melted.push(count);
    for (let i = 0; times && i < count; i++) {
      const cell = melting[i] - counters.at(0, 0);
      times[cell - Math.floor(cell / stride)] = hour;
    }
    [opened, melting] = [melting, opened];
  }
  const result = { width, height, hours: melted.length, melted: Uint32Array.from(melted), warnings };
  return (times ? { ...result, times } : result) as ResultOf<Given>;
}
