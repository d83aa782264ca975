// Finds a picture's background from its edge, which the problem says is air.

import { BLACK, type Color, colorOf, contrast, WHITE } from "../base/colors.js";
import type { Edge } from "./edge.js";

/** Colours this near count as one. Noise, uneven paper and the ringing of a JPEG stay within it. */
export const ALIKE = 24;
/** This share of a ring is more than specks. */
export const A_LITTLE = 1 / 20;
/** A ring of a frame is mostly the frame's colour, with gaps such as a maze's way in. */
const IN_FRAME = 0.85;
/** Within two rings of a frame, less than this share has its colour. A background gives way more slowly. */
const PAST_FRAME = 0.4;
/** How many of a noisy ring's colours are tried as the middle of its largest group. */
const CANDIDATES = 12;

export function isLike(a: Color, b: Color): boolean {
  return contrast(a, b) <= ALIKE;
}

/** The share of a ring that is within `reach` of a colour. */
export function shareNear(ring: Color[], color: Color, reach = ALIKE): number {
  let near = 0;
  for (const other of ring) if (contrast(other, color) <= reach) near++;
  return near / ring.length;
}

/** The byte that has `share` of the others below it, or 0 if there are none. */
export function quantile(bytes: number[], share: number): number {
  return new Uint8Array(bytes).sort()[Math.floor(bytes.length * share)] ?? 0;
}

/** The median of the largest group of colours that are within `reach` of one of them. */
export function commonest(ring: Color[], reach = ALIKE): Color {
  const colors = [...new Set(ring)].sort((a, b) => a - b);
  if (colors.length === 1) return colors[0] | BLACK;
  const stride = reach === 0 ? 1 : Math.ceil(colors.length / CANDIDATES);
  const candidates = colors.filter((_, i) => i % stride === 0);
  const shares = candidates.map((color) => shareNear(ring, color, reach));
  const middle = candidates[shares.indexOf(Math.max(...shares))];
  const group = ring.filter((color) => contrast(color, middle) <= reach);
  const median = (shift: number): number =>
    quantile(
      group.map((color) => (color >> shift) & 255),
      1 / 2,
    );
  return colorOf(median(0), median(8), median(16));
}

/** The pixels just inside a frame or a maze's outer wall: a thin band that is not white, and ends all at once. */
function insideFrame(rings: Color[][], color: Color): Color[] | undefined {
  if (isLike(color, WHITE)) return undefined;
  const inset = rings.findIndex((ring) => shareNear(ring, color) < IN_FRAME);
  if (inset < 1 || inset === rings.length - 1) return undefined;
  const inside = rings.slice(inset, inset + 2);
  return inside.some((ring) => shareNear(ring, color) < PAST_FRAME) ? inside.flat() : undefined;
}

/** A ring's commonest colour. If that is nearly black and some is truly so, it is the 0 of a mask. */
export function mainColorOf(ring: Color[]): Color {
  const color = commonest(ring);
  return isLike(color, BLACK) && shareNear(ring, BLACK, 0) >= A_LITTLE ? BLACK : color;
}

export interface Background {
  color: Color;
  /** The pixels among which it was found. */
  ring: Color[];
  /** Those just inside the frame, if there is one. */
  inside: Color[] | undefined;
}

/** `isBordered` is the problem's own layout: two colours, of which one has the whole edge. A maze has a way in. */
export function backgroundOf({ rings, corners }: Edge, isBordered: boolean): Background {
  const [edge] = rings;
  const outer = mainColorOf(edge);
  const inside = insideFrame(rings, outer);
  if (isBordered) return { color: outer, ring: edge, inside };

  const ring = inside ?? edge;
  const main = inside ? mainColorOf(inside) : outer;
  const isWalled = inside && isLike(outer, BLACK);
  const isTightCrop = !isLike(main, BLACK) && corners.some((color) => isLike(color, WHITE));
  const whites = ring.filter((color) => isLike(color, WHITE));
  const isWhite = (isWalled || isTightCrop) && whites.length >= A_LITTLE * ring.length;
  return { color: isWhite ? commonest(whites) : main, ring, inside };
}
