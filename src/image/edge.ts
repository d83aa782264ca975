// Gathers the colours around a picture: those of its edge, and of the rings just inside it.

import { type Color, isOpaque, WHITE } from "../base/colors.js";
import type { Steps } from "../base/steps.js";
import { rowsPerBatch } from "../grid/sink.js";
import { colorAt, type Readable } from "./pixels.js";
import { isPicked } from "./sample.js";

/** About how many pixels of a ring are looked at: enough to see a twentieth of it a dozen times. */
const RING_LOOKS = 256;
/** A frame is thin: no more than this share of the picture's shorter side. */
const THICKEST_FRAME = 1 / 8;

export interface Edge {
  /** Opaque pixels of each ring, from the edge to just inside the thickest frame. There is one ring at least. */
  rings: Color[][];
  corners: Color[];
  /** Whether all the opaque pixels of the edge have one colour, with none left out. */
  isPlain: boolean;
}

export function* edgeOf(picture: Readable): Steps<Edge> {
  const { width, height, rows, format } = picture;
  const side = Math.min(width, height);
  const count = Math.min(Math.ceil(side / 2), Math.floor(side * THICKEST_FRAME) + 2);
  const rings = Array.from({ length: count }, (): Color[] => []);
  const share = RING_LOOKS / (2 * (width + height));
  const columns: number[] = [];
  for (let x = 0; x < width; x++) if (isPicked(x, width, share)) columns.push(x);

  const [corners, whole]: Color[][] = [[], []];
  const [rowAt, batch] = [picture.reader(), rowsPerBatch(width)];
  for (let y = 0; y < rows; y++) {
    const row = rowAt(y);
    const add = (ring: Color[], x: number): void => {
      const color = colorAt(row, x, format);
      if (isOpaque(color)) ring.push(color);
    };
    // A row is the top or bottom of one ring, and crosses the sides of those further out.
    const depth = Math.min(y, height - 1 - y);
    if (depth < count) for (const x of columns) if (x >= depth && x < width - depth) add(rings[depth], x);
    for (let inset = isPicked(y, height, share) ? Math.min(depth, count) : 0; inset-- > 0; ) {
      add(rings[inset], inset);
      add(rings[inset], width - 1 - inset);
    }
    for (let x = 0; x < width; x += depth === 0 ? 1 : Math.max(1, width - 1)) add(whole, x);
    if (depth === 0) for (const x of [0, width - 1]) add(corners, x);
    if (y % batch === batch - 1) yield;
  }
  const seen = rings.filter((ring) => ring.length > 0);
  return { rings: seen.length > 0 ? seen : [[WHITE]], corners, isPlain: whole.every((color) => color === whole[0]) };
}
