// Samples a picture. Flat stretches are followed to their ends, so a small shape on a flat background is always met.
// The sample depends on the colours alone, and not on how they are stored, so every input format gives the same one.

import type { Color } from "../base/colors.js";
import type { Steps } from "../base/steps.js";
import { endOfRun, viewOf } from "../grid/bits.js";
import { rowsPerBatch } from "../grid/sink.js";
import { colorAt, type Picture, type Readable } from "./pixels.js";

/** The pixel at `x`, which stands for so many `pixels` of its row. */
export type Patch = { x: number; color: Color; pixels: number };

/** The share of the rows that is looked at, and the longest step along one. */
export type Density = { rowShare: number; longestStep: number };

export const EVERY_PIXEL: Density = { rowShare: 1, longestStep: 1 };

/** A third of the rows, picked evenly, leaves at most four in a row unseen. A shape so thin has no area to judge. */
const ROW_SHARE = 1 / 3;
/** A low picture has a greater share of its rows looked at, to make up this many. */
const FEWEST_ROWS = 40;
/** About the fewest pixels that are looked at in a noisy picture: enough to find a share within a hundredth or two. */
const LOOKS = 2048;
/** A stretch of one colour is flat if noise would seldom make one so long. In a small picture, less will do. */
const [SHORTEST_FLAT, SURELY_FLAT] = [4, 32];

export function densityFor({ width, rows }: Readable): Density {
  const rowShare = Math.min(1, Math.max(ROW_SHARE, FEWEST_ROWS / rows));
  return { rowShare, longestStep: Math.ceil((2 * width * rows * rowShare) / LOOKS) };
}

/** Multiples of the golden ratio, less their whole parts. They spread evenly, and keep time with no pattern. */
function scatter(index: number): number {
  return (Math.imul(index, 0x9e3779b9) >>> 0) / 2 ** 32;
}

/** Picks a share of the places from 0 to `length`, the same from either end, and the ends among them. */
export function isPicked(place: number, length: number, share: number): boolean {
  return scatter(Math.min(place, length - 1 - place)) < share;
}

export function* sampleRows(
  picture: Readable,
  { rowShare, longestStep }: Density,
  take: (patches: Patch[], row: Uint8Array, y: number) => void,
): Steps {
  const [rowAt, batch] = [picture.reader(), rowsPerBatch(picture.width)];
  for (let y = 0; y < picture.rows; y++) {
    if (y % batch === batch - 1) yield;
    if (!isPicked(y, picture.height, rowShare)) continue;
    const row = rowAt(y);
    take(patchesOf(row, picture, longestStep, Math.min(y, picture.height - 1 - y)), row, y);
  }
}

/** Just past a flat stretch, every pixel is looked at. The further from one, the longer the steps. */
function patchesOf(row: Uint8Array, picture: Picture, longestStep: number, seed: number): Patch[] {
  const { width, format } = picture;
  const flat = Math.min(SURELY_FLAT, Math.max(SHORTEST_FLAT, longestStep));
  const [view, patches] = [viewOf(row), [] as Patch[]];
  for (let x = 0, pastFlat = 0; x < width; ) {
    const color = colorAt(row, x, format);
    let pixels = endOfColor(row, view, x, color, picture) - x;
    if (pixels >= flat) {
      patches.push({ x: x + (pixels >> 1), color, pixels });
      pastFlat = 0;
    } else {
      const reach = Math.min(longestStep, pastFlat / SHORTEST_FLAT);
      pixels = Math.min(width - x, 1 + Math.floor(reach * scatter(seed * seed + patches.length)));
      patches.push({ x, color, pixels });
      pastFlat += pixels;
    }
    x += pixels;
  }
  return patches;
}

/** Where the stretch of `color` that starts at `from` ends. Bytes that repeat are passed with no look at their colour. */
function endOfColor(row: Uint8Array, view: DataView, from: number, color: Color, { width, format }: Picture): number {
  const bits = format.channels * format.depth;
  // Pixels that share a byte must first be seen to fill one.
  const [size, lead] = bits < 8 ? [1, 16 / bits] : [bits / 8, 1];
  let x = from + 1;
  while (x < width && colorAt(row, x, format) === color) {
    x++;
    if (x - from > lead) x = Math.max(x, Math.floor((8 * endOfRun(view, size, (x * bits) >> 3, row.length)) / bits));
  }
  return Math.min(x, width);
}
