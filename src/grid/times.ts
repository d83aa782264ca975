// What is made from each cell's melt hour.

import { CheeseError, kindOf } from "../base/errors.js";
import { allocate, checkSize, MAX_HOURS } from "../base/limits.js";
import { checkHour } from "../base/options.js";
import type { Grid, MeltTimes } from "../base/types.js";
import { viewOf } from "./bits.js";

export function checkTimes(result: MeltTimes, caller: string): void {
  if (kindOf(result?.times) !== "Uint16Array" || result.times.length !== result.width * result.height) {
    throw new CheeseError(
      "BAD_GRID",
      `${caller} needs the result of melting with { times: true }, whose times are a Uint16Array`,
    );
  }
  checkSize(result.width, result.height);
}

/** Sets each cell to whether it melts after `hour`: four at a step, by sign bits rather than branches. */
export function cheeseAfter(hour: number, times: Uint16Array, cells: Uint8Array): void {
  const last = Math.min(hour, MAX_HOURS) | 0;
  const [from, to] = [new DataView(times.buffer, times.byteOffset), viewOf(cells)];
  let i = 0;
  for (const end = cells.length - 4; i <= end; i += 4) {
    const four = pairAfter(last, from.getInt32(2 * i, true)) | (pairAfter(last, from.getInt32(2 * i + 4, true)) << 16);
    to.setInt32(i, four, true);
  }
  for (; i < cells.length; i++) cells[i] = +(times[i] > hour);
}

function pairAfter(hour: number, pair: number): number {
  return ((hour - (pair & 0xffff)) >>> 31) | (((hour - (pair >>> 16)) >>> 31) << 8);
}

/**
 * Gives the cheese that is left after `hour`, from a result with `times`. Hour 0 is the start.
 * @throws `CheeseError` if the result has no `times`, or `hour` is not a whole number from 0 up.
 * @example
 * const result = melt(["111", "101", "111"], { times: true });
 * console.log(gridAt(result, 1).data.join("")); // 010101010
 */
export function gridAt(result: MeltTimes, hour: number): Grid {
  checkTimes(result, "gridAt");
  checkHour("hour", hour);
  const { width, height, times } = result;
  const data = allocate(Uint8Array, times.length);
  cheeseAfter(hour, times, data);
  return { width, height, data };
}

/**
 * Lists the index of every cheese cell, by melt hour and then by index. Hour `h` is the next `melted[h - 1]` entries.
 * @throws `CheeseError` if the result has no `times`.
 * @example
 * const result = melt(["111", "101", "111"], { times: true });
 * console.log(meltOrder(result).join()); // 0,2,6,8,1,3,5,7
 */
export function meltOrder(result: MeltTimes): Uint32Array<ArrayBuffer> {
  checkTimes(result, "meltOrder");
  const { times } = result;
  const next = new Uint32Array(MAX_HOURS + 1);
  for (let i = 0; i < times.length; i++) next[times[i]]++;
  let total = 0;
  for (let hour = 1; hour <= MAX_HOURS; hour++) {
    total += next[hour];
    next[hour] = total - next[hour];
  }
  const order = allocate(Uint32Array, total);
  for (let i = 0; i < times.length; i++) if (times[i] > 0) order[next[times[i]]++] = i;
  return order;
}
