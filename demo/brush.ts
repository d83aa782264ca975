// Drawing on a grid that is packed at a bit a cell.

import type { PackedGrid } from "cheese-melt";
import type { Point } from "./camera.js";

function byteAt(grid: PackedGrid, x: number, y: number): number {
  return y * ((grid.width + 7) >> 3) + (x >> 3);
}

export function bitAt(grid: PackedGrid, x: number, y: number): number {
  return (grid.bits[byteAt(grid, x, y)] >> (~x & 7)) & 1;
}

/** Sets the cells along a line, and those within `radius` of it, to cheese (1) or air (0). Returns whether any changed. */
export function brush(grid: PackedGrid, from: Point, to: Point, radius: number, cell: 0 | 1): boolean {
  const steps = Math.max(1, Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / Math.max(0.5, radius / 2)));
  let changed = false;
  for (let step = 0; step <= steps; step++) {
    const x = Math.floor(from.x + ((to.x - from.x) * step) / steps);
    const y = Math.floor(from.y + ((to.y - from.y) * step) / steps);
    if (x < 0 || y < 0 || x >= grid.width || y >= grid.height) continue;
    for (let row = Math.max(0, y - radius); row <= Math.min(grid.height - 1, y + radius); row++) {
      const reach = Math.floor(Math.sqrt(radius ** 2 - (row - y) ** 2));
      for (let column = Math.max(0, x - reach); column <= Math.min(grid.width - 1, x + reach); column++) {
        if (bitAt(grid, column, row) === cell) continue;
        grid.bits[byteAt(grid, column, row)] ^= 0x80 >> (column & 7);
        changed = true;
      }
    }
  }
  return changed;
}
