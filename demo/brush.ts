// Drawing on a grid that is packed at a bit a cell.

import type { PackedGrid } from "cheese-melt";
import type { Area, Point } from "./camera.js";

export function byteAt(grid: PackedGrid, x: number, y: number): number {
  return y * ((grid.width + 7) >> 3) + (x >> 3);
}

export function bitAt(grid: PackedGrid, x: number, y: number): number {
  return (grid.bits[byteAt(grid, x, y)] >> (~x & 7)) & 1;
}

export function flip(grid: PackedGrid, x: number, y: number): void {
  grid.bits[byteAt(grid, x, y)] ^= 0x80 >> (x & 7);
}

/** Swaps cheese and air. The spare bits at the end of each row stay 0. */
export function flipAll(grid: PackedGrid): void {
  const { width, height, bits } = grid;
  for (let at = 0; at < bits.length; at++) bits[at] ^= 0xff;
  for (let y = 0; y < height; y++) bits[byteAt(grid, width - 1, y)] &= 0xff << (-width & 7);
}

/** Calls `touch` for the cells along a line, and those within `radius` of it, as far as they are in `area`. */
export function brush(
  { first, last }: Area,
  from: Point,
  to: Point,
  radius: number,
  touch: (x: number, y: number) => void,
): void {
  const steps = Math.max(1, Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / Math.max(0.5, radius / 2)));
  for (let step = 0; step <= steps; step++) {
    const x = Math.floor(from.x + ((to.x - from.x) * step) / steps);
    const y = Math.floor(from.y + ((to.y - from.y) * step) / steps);
    if (x < first.x || y < first.y || x > last.x || y > last.y) continue;
    for (let row = Math.max(first.y, y - radius); row <= Math.min(last.y, y + radius); row++) {
      const reach = Math.floor(Math.sqrt(radius ** 2 - (row - y) ** 2));
      for (let column = Math.max(first.x, x - reach); column <= Math.min(last.x, x + reach); column++) {
        touch(column, row);
      }
    }
  }
}
