// Finds how far from the background a pixel must be to be cheese. A pixel's level is its contrast to the background.

import { BLACK, type Color, chromaOf, contrast, isOpaque, WHITE } from "../base/colors.js";
import type { Steps } from "../base/steps.js";
import { ALIKE, quantile } from "./background.js";
import { colorAt, type Readable, type Row } from "./pixels.js";
import { type Density, sampleRows } from "./sample.js";

/** Of the pixels that stand out, this share may be stray specks, which must not set the strongest level. */
const STRAY = 1 / 50;
/** A pixel is even if the lowest level among it and its four neighbours is this share of the highest. */
const EVEN = 3 / 4;
/** The levels from one up to this many times that are a band, which holds an area together with its noise. */
const BAND = 1.5;
/** A band is an area if this share of it is even, as it is of a square that is five pixels across. */
const AREA = 1 / 3;
/** An area begins at this share of its level: a little over half way, to keep the background's noise out. */
const AREA_BEGINS = 0.6;

/** The rarest specks of a large picture's noise are up to this many times as strong as most of it. */
const NOISE_PEAK = 5;
/** A contrast beyond this is plain to see, and so no noise. */
const STRONGEST_NOISE = 3 * ALIKE;

/** Room for the 256 levels, and for the bands that reach past them. */
const PLACES = 512;

/** How many pixels have each level or a higher one. */
export interface Levels {
  all: Float64Array;
  /** Those in an area. An anti-aliased rim and noise change from one pixel to the next, so they are not even. */
  even: Float64Array;
  /** Those with just the level of the next pixel to the right, and of the one below, as labels have. */
  flat: Float64Array;
  /** Those with just the level of the pixels to their left and right, as the top and bottom of an area have. */
  inLine: Float64Array;
  /** The least level at which pixels were compared with their neighbours. */
  compared: number;
  /** How many pixels stand out and are not grey. */
  colorful: number;
}

export function* levelsOf(picture: Readable, density: Density, background: Color): Steps<Levels> {
  const { width, rows, format } = picture;
  const counts = new Float64Array(4 * PLACES);
  const [all, even, flat, inLine] = [0, 1, 2, 3].map((i) => counts.subarray(i * PLACES, (i + 1) * PLACES));
  // Faint pixels are never an area, and are labels only on black. A closer look asks whether they are noise.
  const compared = background === BLACK || density.known ? 1 : ALIKE;
  const [rowAbove, rowBelow] = [picture.reader(), picture.reader()];
  const levelOf = (color: Color): number => (isOpaque(color) ? contrast(color, background) : 0);
  const levelAt = (row: Row, x: number): number => levelOf(colorAt(row, x, format));
  const isOnGrey = chromaOf(background) === 0;
  let colorful = 0;
  yield* sampleRows(picture, density, (patches, row, y) => {
    const [upper, lower] = [rowAbove(Math.max(0, y - 1)), rowBelow(Math.min(rows - 1, y + 1))];
    for (const { x, color, pixels } of patches) {
      const level = levelOf(color);
      all[level] += pixels;
      if (level < compared) continue;
      const left = levelAt(row, Math.max(0, x - 1));
      const right = levelAt(row, Math.min(width - 1, x + 1));
      if (level >= ALIKE && chromaOf(color) >= ALIKE) colorful += pixels;
      if (level === right && level === levelAt(lower, x)) flat[level] += pixels;
      if (level === left && level === right) inLine[level] += pixels;
      // White on grey is no area, so that the rooms of a robot's map, which are 254, stay air.
      const isRoom = isOnGrey && contrast(color, WHITE) <= 1;
      const least = Math.min(level, left, right);
      const most = Math.max(level, left, right);
      // The other rows are far off in memory, so they are read last.
      if (isRoom || least < EVEN * most) continue;
      const above = levelAt(upper, x);
      const below = levelAt(lower, x);
      if (Math.min(least, above, below) >= EVEN * Math.max(most, above, below)) even[level] += pixels;
    }
  });
  for (const sums of [all, even, flat, inLine])
    for (let level = 254; level >= 0; level--) sums[level] += sums[level + 1];
  return { all, even, flat, inLine, compared, colorful };
}

function between(sums: Float64Array, from: number, to: number): number {
  return sums[Math.ceil(from)] - sums[Math.ceil(to)];
}

/** The level that most of the background's own pixels stay within. Far ones are the shape's, and are left out. */
export function noiseOf(ring: Color[], background: Color): number {
  const levels = ring.map((color) => contrast(color, background)).filter((level) => level <= 2 * ALIKE);
  return quantile(levels, 3 / 4);
}

/** Follows the noise up through the levels, until it meets an empty band. */
export function peakOfNoise({ all }: Levels, noise: number): number {
  const most = Math.min(NOISE_PEAK * noise, STRONGEST_NOISE);
  let level = noise;
  while (level < most && between(all, level + 1, BAND * (level + 1)) > 0) level++;
  return level;
}

function fewestThatCount({ all }: Levels): number {
  return Math.max(1, all[ALIKE] * STRAY);
}

export function strongestOf(levels: Levels): number {
  let level = 255;
  while (level > 0 && levels.all[level] < fewestThatCount(levels)) level--;
  return level;
}

export function toleranceOf(levels: Levels, background: Color, noise: number): number {
  const { all, even, flat, colorful } = levels;
  // Half way parts black from white at 128. Colours come in many strengths, so a third will do among them.
  const middle = Math.max(1, Math.ceil(strongestOf(levels) / (colorful >= fewestThatCount(levels) ? 3 : 2)));
  const isLabels = background === BLACK && between(flat, 1, middle) >= between(all, 1, middle) / 2;
  if (isLabels) return 0;

  const lowest = Math.max(ALIKE, 2 * noise);
  for (let level = lowest; level < BAND * middle; level++) {
    const band = between(all, level, BAND * level);
    const isArea = between(even, level, level + 1) > 0 && between(even, level, BAND * level) >= AREA * band;
    // A shadow dies away into the background, so its paler levels are fuller than those of an area would be.
    const isApart = between(all, level / 2, (BAND * level) / 2) <= band / 2;
    if (isArea && isApart) return Math.min(middle, Math.max(lowest, Math.ceil(AREA_BEGINS * level))) - 1;
  }
  return middle - 1;
}

/** Whether the pale pixels that a tolerance leaves out could be one row of a low area, whose other rows went unseen. */
export function mayHideArea({ all, inLine, compared }: Levels, tolerance: number): boolean {
  const pale = between(all, compared, tolerance + 1);
  return pale > 0 && between(inLine, compared, tolerance + 1) >= AREA * pale;
}

/** Whether the pixels that differ from the background make a shape: most are flat, or some that stand out are even. */
export function hasShape({ all, even, flat }: Levels): boolean {
  return flat[1] >= all[1] / 2 || even[ALIKE] > 0;
}
