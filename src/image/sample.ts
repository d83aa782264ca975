// Samples a picture. Flat stretches are followed to their ends, so a small shape on a flat background is always met.
// The sample depends on the colours alone, and not on how they are stored, so every input format gives the same one.

import { type Color, contrast, isOpaque } from "../base/colors.js";
import type { Steps } from "../base/steps.js";
import { endOfRun } from "../grid/bits.js";
import { rowsPerBatch } from "../grid/sink.js";
import { colorAt, type Picture, type PixelFormat, type Readable, type Row } from "./pixels.js";

/** The pixel at `x`, which stands for so many `pixels` of its row. */
export type Patch = { x: number; color: Color; pixels: number };

/** The colours that are within `reach` of one, and opaque if it is. */
export type Range = { color: Color; reach: number };

export interface Density {
  /** The share of the rows that is looked at. */
  rowShare: number;
  /** The longest step along a row. */
  longestStep: number;
  /** If this is given, a step passes over no pixel outside it. */
  known?: Range | undefined;
}

/** A third of the rows, picked evenly, leaves at most four in a row unseen. A shape so thin has no area to judge. */
const ROW_SHARE = 1 / 3;
/** A low picture has a greater share of its rows looked at, to make up this many. */
const FEWEST_ROWS = 32;
/** A noisy picture is looked at in about this many places for each pixel of its side, were it square. */
const LOOKS_PER_SIDE = 4;
/** A narrow picture takes shorter steps, so that a row has this many at least. */
const FEWEST_STEPS = 6;
/** A stretch of one colour is flat if noise would seldom make one so long. In a small picture, less will do. */
const [SHORTEST_FLAT, SURELY_FLAT] = [4, 32];
/** A step is at most this share of the way from the last flat stretch, so a small shape gets several looks. */
const SLOPE = 1 / 2;

export function densityFor({ width, rows }: Readable): Density {
  const rowShare = Math.min(1, Math.max(ROW_SHARE, FEWEST_ROWS / rows));
  const meanStep = (Math.sqrt(width * rows) * rowShare) / LOOKS_PER_SIDE;
  return { rowShare, longestStep: Math.ceil(Math.min(2 * meanStep, width / FEWEST_STEPS)) };
}

/** Multiples of the golden ratio, less their whole parts. They spread evenly, and keep time with no pattern. */
export function scatter(index: number): number {
  return (Math.imul(index, 0x9e3779b9) >>> 0) / 2 ** 32;
}

/** How far the sampling has come since the last flat stretch, and how many steps it has taken in all. */
type Walk = { pastFlat: number; steps: number };

/** Hands each picked row to `take`, until `isEnough`. */
export function* sampleRows(
  picture: Readable,
  density: Density,
  take: (patches: Patch[], row: Row, y: number) => void,
  isEnough = (): boolean => false,
): Steps {
  const [rowAt, batch] = [picture.reader(), rowsPerBatch(picture.width)];
  const walk = { pastFlat: 0, steps: 0 };
  for (let y = 0; y < picture.rows; y++) {
    if (y % batch === batch - 1) yield;
    if (scatter(y) >= density.rowShare) continue;
    const row = rowAt(y);
    take(patchesOf(row, picture, density, walk), row, y);
    if (isEnough()) return;
  }
}

/**
 * A stretch of one colour is taken whole, if it is long beside a step. Otherwise a pixel stands for the step after it.
 * Just past a flat stretch every pixel is looked at, and the further from one, the longer the steps.
 */
function patchesOf(row: Row, picture: Picture, density: Density, walk: Walk): Patch[] {
  const { width, format } = picture;
  const flat = Math.min(SURELY_FLAT, Math.max(SHORTEST_FLAT, density.longestStep));
  const patches: Patch[] = [];
  for (let x = 0, isAtStart = true; x < width; ) {
    const color = colorAt(row, x, format);
    const stretch = endOfColor(row, x, color, picture) - x;
    const reach = Math.min(density.longestStep, walk.pastFlat * SLOPE);
    const isWhole = stretch >= flat || stretch >= SHORTEST_FLAT * (1 + reach);
    let pixels = stretch;
    if (!isWhole) pixels = Math.min(width - x, 1 + ((reach * scatter(walk.steps++)) | 0));
    if (!isWhole && density.known) pixels = lengthWithin(density.known, row, x, pixels, format);
    if (isWhole) patches.push({ x: x + (stretch >> 1), color, pixels });
    // The start of a row or of a stretch is not met by chance, so it stands only for itself.
    else patches.push({ x, color, pixels: isAtStart ? 1 : pixels });
    isAtStart = isWhole;
    walk.pastFlat = stretch >= flat ? 0 : walk.pastFlat + pixels;
    x += pixels;
  }
  return patches;
}

/** Cuts a step short, so that a pixel outside the range is looked at, and stands for itself alone. */
function lengthWithin({ color, reach }: Range, row: Row, from: number, most: number, format: PixelFormat): number {
  for (let length = 0; length < most; length++) {
    const other = colorAt(row, from + length, format);
    if (contrast(other, color) > reach || isOpaque(other) !== isOpaque(color)) return Math.max(1, length);
  }
  return most;
}

/** Where the stretch of `color` that starts at `from` ends. Bytes that repeat are passed with no look at their colour. */
function endOfColor(row: Row, from: number, color: Color, { width, format }: Picture): number {
  const bits = format.channels * format.depth;
  let x = from + 1;
  while (x < width && colorAt(row, x, format) === color) {
    x++;
    // Pixels that share bytes must first be seen to fill one.
    if (bits < 8 && (x - from) * bits < 16) continue;
    const { view, start } = row;
    const end = endOfRun(view, (bits + 7) >> 3, start + ((x * bits) >> 3), start + ((width * bits) >> 3));
    x = Math.max(x, ((8 * (end - start)) / bits) | 0);
  }
  return x;
}
