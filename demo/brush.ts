import type { Point } from "./board.js";
import type { Scene } from "./messages.js";

/** An hour that never comes, so that new cheese is drawn as cheese until it has been melted. */
const NOT_YET_KNOWN = 0xffff;

/** Sets the cells along a line, and those within `radius` of it, to cheese (1) or air (0). */
export function brush({ grid, outsideAt }: Scene, from: Point, to: Point, radius: number, cell: 0 | 1): void {
  const steps = Math.max(1, Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / Math.max(0.5, radius / 2)));
  for (let step = 0; step <= steps; step++) {
    const x = Math.floor(from.x + ((to.x - from.x) * step) / steps);
    const y = Math.floor(from.y + ((to.y - from.y) * step) / steps);
    for (let row = Math.max(0, Math.ceil(y - radius)); row <= Math.min(grid.height - 1, y + radius); row++) {
      const reach = Math.floor(Math.sqrt(radius ** 2 - (row - y) ** 2));
      const [start, end] = [x - reach, x + reach + 1].map(
        (column) => row * grid.width + Math.min(grid.width, Math.max(0, column)),
      );
      grid.data.fill(cell, start, end);
      outsideAt.fill(cell * NOT_YET_KNOWN, start, end);
    }
  }
}
