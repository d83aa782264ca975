// A look at the grid as it stands, at any scale.

import { Bits } from "./bits";
import { COLUMN, Layout, OUTSIDE, SEALED_COLUMN, SIDE, Tile } from "./tiles";

/**
 * Writes `count` cells of row `y` to the window, from column `left` on and `step` apart: 0 for outside air,
 * 1 for cheese and 2 for sealed air. All must be within the grid. Returns the offset of the first.
 */
export function sample(left: u32, y: u32, step: u32, count: u32): usize {
  const first = Tile.at(1, y / SIDE + 1);
  const outsideRow = first + OUTSIDE + Tile.row(y);
  const sealedRow = Tile.sealed(first) + Tile.row(y);
  assert(left + (count - 1) * step < Layout.width && y < Layout.height);
  if (step === 1) {
    // Whole rows of tiles are written, so the first cell may be some way in.
    for (let x = left / SIDE, out = Layout.window; x * SIDE < left + count; x++, out += SIDE) {
      const notOutside = v128.xor(Bits.cells(outsideRow + x * COLUMN), i8x16.splat(1));
      v128.store(out, i8x16.add(notOutside, Bits.cells(sealedRow + x * SEALED_COLUMN)));
    }
    return left % SIDE;
  }
  for (let out = Layout.window, end = out + count, x = left; out < end; out++, x += step) {
    const outside = (<u32>load<u16>(outsideRow + (x / SIDE) * COLUMN) >> (x % SIDE)) & 1;
    const sealed = (<u32>load<u16>(sealedRow + (x / SIDE) * SEALED_COLUMN) >> (x % SIDE)) & 1;
    store<u8>(out, 1 - outside + sealed);
  }
  return 0;
}
