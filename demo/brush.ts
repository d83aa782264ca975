import type { Grid } from "cheese-melt";
import type { Point } from "./board.js";

/** Sets the cells along a line, and those within `radius` of it, to cheese (1) or air (0). Returns whether any changed. */
export function brush(grid: Grid, from: Point, to: Point, radius: number, cell: 0 | 1): boolean {
  const steps = Math.max(1, Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / Math.max(0.5, radius / 2)));
  let changed = false;
  for (let step = 0; step <= steps; step++) {
    const x = Math.floor(from.x + ((to.x - from.x) * step) / steps);
    const y = Math.floor(from.y + ((to.y - from.y) * step) / steps);
    if (x < 0 || y < 0 || x >= grid.width || y >= grid.height) continue;
    for (let row = Math.max(0, y - radius); row <= Math.min(grid.height - 1, y + radius); row++) {
      const reach = Math.floor(Math.sqrt(radius ** 2 - (row - y) ** 2));
      const cells = grid.data.subarray(
        row * grid.width + Math.max(0, x - reach),
        row * grid.width + Math.min(grid.width, x + reach + 1),
      );
      changed ||= cells.includes(1 - cell);
      cells.fill(cell);
    }
  }
  return changed;
}
