// Gathers the colours around a picture: those of its edge, and of the rings just inside it.

import { type Color, isOpaque, WHITE } from "../base/colors.js";
import type { Steps } from "../base/steps.js";
import { rowsPerBatch } from "../grid/sink.js";
import { colorAt, type PixelFormat, type Readable, type Row } from "./pixels.js";
import { scatter } from "./sample.js";

/** About how many pixels of a ring are looked at: enough to see a twentieth of it six times. */
const RING_LOOKS = 128;
/** A frame is thin: no more than this share of the picture's shorter side. */
const THICKEST_FRAME = 1 / 8;
/** Far from the edge, a ring is this share further in than the last, so a large picture has few more than a small one. */
const RING_GAP = 1 / 32;

export interface Edge {
  /** Opaque pixels of each ring, from the edge to just inside the thickest frame. There is one ring at least. */
  rings: Color[][];
  corners: Color[];
  /** Whether every opaque pixel of the edge has one colour. None is left out, so a maze's way in is seen. */
  isPlain: boolean;
}

/** Picks a share of the places along a side, the same from either end, so that a flipped picture gives the same rings. */
function isPicked(place: number, length: number, share: number): boolean {
  return scatter(Math.min(place, length - 1 - place)) < share;
}

/** How far in each ring is. The last is the first past the thickest frame, unless that is past the middle. */
function insetsFor(side: number): number[] {
  const insets = [0];
  for (let inset = 0; inset <= side * THICKEST_FRAME; ) {
    inset += Math.max(1, Math.floor(inset * RING_GAP));
    if (2 * inset < side) insets.push(inset);
  }
  return insets;
}

export function* edgeOf(picture: Readable): Steps<Edge> {
  const { width, height, rows } = picture;
  const insets = insetsFor(Math.min(width, height));
  const rings = insets.map((): Color[] => []);
  const share = RING_LOOKS / (2 * (width + height));
  const corners: Color[] = [];
  /** Those of the whole edge, as far as the second. */
  const colors = new Set<Color>();
  const columns: number[] = [];
  for (let x = 0; x < width; x++) if (isPicked(x, width, share)) columns.push(x);

  const [rowAt, batch] = [picture.reader(), rowsPerBatch(width)];
  for (let y = 0; y < rows; y++) {
    // A row is the top or the bottom of one ring, and crosses the sides of those further out.
    const [row, depth] = [rowAt(y), Math.min(y, height - 1 - y)];
    const own = insets.indexOf(depth);
    if (own >= 0) addAlong(rings[own], row, picture, columns, depth);
    if (isPicked(y, height, share))
      for (let i = 0; i < insets.length && insets[i] < depth; i++) addEnds(rings[i], row, picture, insets[i]);
    if (depth === 0) addEnds(corners, row, picture, 0);
    for (let x = 0; x < width && colors.size < 2; x += depth === 0 ? 1 : Math.max(1, width - 1)) {
      const color = colorAt(row, x, picture.format);
      if (isOpaque(color)) colors.add(color);
    }
    if (y % batch === batch - 1) yield;
  }
  const seen = rings.filter((ring) => ring.length > 0);
  return { rings: seen.length > 0 ? seen : [[WHITE]], corners, isPlain: colors.size < 2 };
}

function addAlong(ring: Color[], row: Row, { width, format }: Readable, columns: number[], inset: number): void {
  for (const x of columns) if (x >= inset && x < width - inset) add(ring, row, x, format);
}

function addEnds(ring: Color[], row: Row, { width, format }: Readable, inset: number): void {
  add(ring, row, inset, format);
  add(ring, row, width - 1 - inset, format);
}

function add(ring: Color[], row: Row, x: number, format: PixelFormat): void {
  const color = colorAt(row, x, format);
  if (isOpaque(color)) ring.push(color);
}
