// A look at the grid as it stands, at any scale.

import { COLUMN, Layout, OUTSIDE, SEALED_COLUMN, SIDE, Tile } from "./tiles";

/**
 * Writes `count` cells of row `y` to the window, from column `left` on and `step` apart: 0 for outside air,
 * 1 for cheese and 2 for sealed air. All must be within the grid.
 */
export function sample(left: u32, y: u32, step: u32, count: u32): void {
  const first = Tile.at(1, y / SIDE + 1);
  const outsideRow = first + OUTSIDE + Tile.row(y);
  const sealedRow = Tile.sealed(first) + Tile.row(y);
  for (let out = Layout.window, end = out + count, x = left; out < end; out++, x += step) {
    assert(x < Layout.width && y < Layout.height);
    const outside = (<u32>load<u16>(outsideRow + (x / SIDE) * COLUMN) >> (x % SIDE)) & 1;
    const sealed = (<u32>load<u16>(sealedRow + (x / SIDE) * SEALED_COLUMN) >> (x % SIDE)) & 1;
    store<u8>(out, 1 - outside + sealed);
  }
}
