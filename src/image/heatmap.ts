// Melt hours as colours.

import { CheeseError, show } from "../base/errors.js";
import { allocate, MAX_HOURS } from "../base/limits.js";
import { checkInto } from "../base/options.js";
import { BATCH_CELLS } from "../grid/sink.js";
import { checkTimes } from "../grid/times.js";
import { heatColor } from "./color.js";

/** A result with `times`, or an overview. */
export interface Hours {
  width: number;
  height: number;
  hours: number;
  times: Uint16Array;
}

/** With one more for air, they fill a PNG's palette. */
const SHADES = 255;

/** The colours of shades 1 and up. */
export function shadeColors(): [red: number, green: number, blue: number][] {
  return Array.from({ length: SHADES }, (_, shade) => heatColor(shade / (SHADES - 1)));
}

/** The shade of each hour up to `hours`. Hour 0 is air, and has shade 0. */
export function shadesUpTo(hours: number): Uint8Array {
  return Uint8Array.from({ length: hours + 1 }, (_, hour) =>
    hour === 0 ? 0 : 1 + Math.round(((hour - 1) / Math.max(1, hours - 1)) * (SHADES - 1)),
  );
}

/** RGBA for `new ImageData(data, width)`: a pixel for each cell's melt hour, or each block's, with air clear. */
export function heatmapPixels(
  result: Hours | { overview: Hours },
  into?: Uint8ClampedArray,
): { width: number; height: number; data: Uint8ClampedArray<ArrayBuffer> } {
  const { width, height, hours, times } = hoursOf(result, "heatmapPixels");
  checkInto(into, "Uint8ClampedArray", 4 * times.length);
  const data = (into as Uint8ClampedArray<ArrayBuffer> | undefined) ?? allocate(Uint8ClampedArray, 4 * times.length);
  const colors = [0, ...shadeColors().map(([red, green, blue]) => red | (green << 8) | (blue << 16) | (255 << 24))];
  const pixelOf = Int32Array.from(shadesUpTo(hours), (shade) => colors[shade]);
  const typed = times instanceof Uint16Array ? times : Uint16Array.from(times);
  // V8 optimises a loop best between calls, so the work is cut into many.
  for (let at = 0; at < typed.length; at += BATCH_CELLS) {
    const part = typed.subarray(at, at + BATCH_CELLS);
    paint(new DataView(data.buffer, data.byteOffset + 4 * at, 4 * part.length), part, pixelOf);
  }
  return { width, height, data };
}

/** Four pixels at a step, from two hours to a word. A `DataView` needs no alignment, which `into` may lack. */
function paint(pixels: DataView, times: Uint16Array, pixelOf: Int32Array): void {
  const pairs = new DataView(times.buffer, times.byteOffset, times.byteLength);
  let i = 0;
  for (const last = times.length - 4; i <= last; i += 4) {
    const first = pairs.getInt32(2 * i, true);
    const second = pairs.getInt32(2 * i + 4, true);
    pixels.setInt32(4 * i, pixelOf[first & 0xffff], true);
    pixels.setInt32(4 * i + 4, pixelOf[first >>> 16], true);
    pixels.setInt32(4 * i + 8, pixelOf[second & 0xffff], true);
    pixels.setInt32(4 * i + 12, pixelOf[second >>> 16], true);
  }
  for (; i < times.length; i++) pixels.setInt32(4 * i, pixelOf[times[i]], true);
}

/** What there is to draw: each cell's hour if the result has those, and otherwise its overview. */
export function hoursOf(result: Hours | { overview: Hours }, caller: string): Hours {
  const { times, overview } = (result ?? {}) as Partial<Hours & { overview: Hours }>;
  const drawn = (times ? result : overview) as Hours;
  checkTimes(drawn, caller);
  if (drawn.hours >= 0 && drawn.hours <= MAX_HOURS) return drawn;
  throw new CheeseError("BAD_GRID", `${caller} needs the result's hours too, not ${show(drawn.hours)}`);
}
