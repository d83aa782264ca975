import { encode } from "fast-png";
import { allocate, checkLimits } from "../base/limits.js";
import { checkRange } from "../base/options.js";
import type { TimedMeltResult } from "../base/types.js";
import { checkTimes } from "../grid/grid-at.js";
import { PNG_POWER } from "./chunks.js";

/** Small grids are scaled up, by a whole factor, until their longer side is at least this. */
const LEAST_SIDE = 512;
/** Palette entries after the first, which is for air. */
const SHADES = 255;

function toSrgb(linear: number): number {
  const clamped = Math.min(1, Math.max(0, linear));
  return Math.round(255 * (clamped < 0.0031308 ? 12.92 * clamped : 1.055 * clamped ** (1 / 2.4) - 0.055));
}

/**
 * The heatmap's colour as red, green and blue, from deep violet at 0 to pale yellow at 1. It is a
 * helix in the Oklab colour space, so equal steps look equal, and it keeps its order in greyscale.
 */
export function heatColor(fraction: number): [number, number, number] {
  checkRange("fraction", fraction, 1);
  const lightness = 0.3 + 0.62 * fraction;
  const hue = ((285 + 180 * fraction) * Math.PI) / 180;
  const a = 0.135 * Math.cos(hue);
  const b = 0.135 * Math.sin(hue);
  const long = (lightness + 0.3963377774 * a + 0.2158037573 * b) ** 3;
  const medium = (lightness - 0.1055613458 * a - 0.0638541728 * b) ** 3;
  const short = (lightness - 0.0894841775 * a - 1.291485548 * b) ** 3;
  return [
    toSrgb(4.0767416621 * long - 3.3077115913 * medium + 0.2309699292 * short),
    toSrgb(-1.2684380046 * long + 2.6097574011 * medium - 0.3413193965 * short),
    toSrgb(-0.0041960863 * long - 0.7034186147 * medium + 1.707614701 * short),
  ];
}

/** A PNG file of each cell's melt hour, from the first hour to the last, with air left clear. */
export function heatmapPng(result: Omit<TimedMeltResult, "melted" | "warnings">): Uint8Array<ArrayBuffer> {
  checkTimes(result, "heatmapPng");
  const { width, height, hours, times } = result;
  checkLimits(width, height, { power: PNG_POWER, of: "a heatmap" });
  const shadeOf = Uint8Array.from({ length: hours + 1 }, (_, hour) =>
    hour === 0 ? 0 : 1 + Math.round(((hour - 1) / Math.max(1, hours - 1)) * (SHADES - 1)),
  );
  const scale = Math.ceil(LEAST_SIDE / Math.max(width, height));
  const across = width * scale;
  const data = allocate(Uint8Array, across * height * scale);
  for (let y = 0, at = 0; y < height * scale; y++) {
    const row = Math.floor(y / scale) * width;
    for (let x = 0; x < across; x++) data[at++] = shadeOf[times[row + Math.floor(x / scale)]];
  }
  const shades = Array.from({ length: SHADES }, (_, shade) => [...heatColor(shade / (SHADES - 1)), 255]);
  const palette = [[255, 255, 255, 0], ...shades];
  return encode({ width: across, height: height * scale, data, channels: 1, depth: 8, palette }).slice();
}
