// Melt hours as colours.

import { CheeseError, show } from "../base/errors.js";
import { allocate, MAX_HOURS } from "../base/limits.js";
import { checkInto } from "../base/options.js";
import type { HeatmapSource, MeltTimes } from "../base/types.js";
import { checkTimes } from "../grid/times.js";
import { heatColor } from "./color.js";

/** A result with `times`, or an overview. */
export interface Hours extends MeltTimes {
  hours: number;
}

/** With one more for air, they fill a PNG's palette. */
const SHADES = 255;

// Pixels are made a band at a time, in these arrays. V8 knows a constant array's place and length, so its loop is
// much shorter than one over a caller's arrays, which need not be aligned for words either.
const BAND = 4096;
const pixelOf = /* @__PURE__ */ new Int32Array(65536);
const bandHours = /* @__PURE__ */ new Int32Array(BAND / 2);
const bandPixels = /* @__PURE__ */ new Int32Array(BAND);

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

/**
 * Draws each cell's melt hour, or each block's, as RGBA for `new ImageData(data, width)`. Air is transparent.
 * Given `into`, it fills that in place of a new array.
 * @throws `CheeseError` if the result has neither `times` nor `overview`, or `into` has the wrong length.
 * @example
 * const result = melt(["111", "101", "111"], { times: true });
 * const { width, data } = heatmapPixels(result);
 * console.log(width, data.length); // 3 36
 */
export function heatmapPixels(
  result: HeatmapSource,
  into?: Uint8ClampedArray,
): { width: number; height: number; data: Uint8ClampedArray<ArrayBuffer> } {
  const { width, height, hours, times } = hoursOf(result, "heatmapPixels");
  checkInto(into, "Uint8ClampedArray", 4 * times.length);
  const data = (into as Uint8ClampedArray<ArrayBuffer> | undefined) ?? allocate(Uint8ClampedArray, 4 * times.length);
  const colors = [0, ...shadeColors().map(([red, green, blue]) => red | (green << 8) | (blue << 16) | (255 << 24))];
  pixelOf.fill(0).set(Int32Array.from(shadesUpTo(hours), (shade) => colors[shade]));
  const [from, to] = [new Uint16Array(bandHours.buffer), new Uint8ClampedArray(bandPixels.buffer)];
  for (let at = 0; at < times.length; at += BAND) {
    const part = times.subarray(at, at + BAND);
    from.set(part);
    paintBand();
    data.set(to.subarray(0, 4 * part.length), 4 * at);
  }
  return { width, height, data };
}

/** Four pixels at a step, from two hours to a word. */
function paintBand(): void {
  for (let i = 0; i < BAND / 2; i += 2) {
    const first = bandHours[i];
    const second = bandHours[i + 1];
    bandPixels[2 * i] = pixelOf[first & 0xffff];
    bandPixels[2 * i + 1] = pixelOf[first >>> 16];
    bandPixels[2 * i + 2] = pixelOf[second & 0xffff];
    bandPixels[2 * i + 3] = pixelOf[second >>> 16];
  }
}

/** What there is to draw: each cell's hour if the result has those, and otherwise its overview. */
export function hoursOf(result: HeatmapSource, caller: string): Hours {
  const { times, overview } = (result ?? {}) as Partial<Hours & { overview: Hours }>;
  const drawn = (times ? result : overview) as Hours;
  checkTimes(drawn, caller);
  if (drawn.hours >= 0 && drawn.hours <= MAX_HOURS) return drawn;
  throw new CheeseError("BAD_GRID", `${caller} needs the result's hours too, not ${show(drawn.hours)}`);
}
