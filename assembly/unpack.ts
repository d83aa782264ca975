// Rows out: one row of tiles at a time, into the window. Each function returns the bytes from one
// row there to the next, which is kept off a power of two so that the rows share no cache set.

import { Bits } from "./bits";
import { mirrorWindow } from "./pack";
import { Layout, ODD, OUTSIDE, SIDE, Tile, WORD } from "./tiles";

/** Writes 16 rows from row `top` down: a byte for each cell, 1 for outside air or, with `invert`, for all else. */
export function unpackOutside(top: u32, invert: bool): usize {
  const pitch = (Layout.across | 1) * SIDE;
  const flip = i8x16.splat(i8(invert));
  for (let x: u32 = 0; x < Layout.across; x++) {
    const tile = Tile.at(x + 1, top / SIDE + 1) + OUTSIDE;
    let out = Layout.window + x * SIDE;
    for (let y: u32 = 0; y < SIDE; y += 2) {
      v128.store(out, v128.xor(Bits.cells(tile + Tile.row(y)), flip));
      v128.store(out + pitch, v128.xor(Bits.cells(tile + Tile.row(y) + ODD), flip));
      out += 2 * pitch;
    }
  }
  return pitch;
}

/** Writes 16 rows from row `top` down, in PBM's bits: 1 for the cheese that is left. */
export function unpackLeft(top: u32): usize {
  const pitch = (Layout.across | 1) * 2;
  for (let x: u32 = 0; x < Layout.across; x++) {
    const tile = Tile.at(x + 1, top / SIDE + 1);
    const sealed = Tile.sealed(tile);
    for (let y: u32 = 0, out = Layout.window + x * 2; y < SIDE; y++, out += pitch) {
      store<u16>(out, ~(load<u16>(tile + Tile.row(y), OUTSIDE) | load<u16>(sealed + Tile.row(y))));
    }
  }
  mirrorWindow(SIDE * pitch);
  return pitch;
}

/** Writes up to 16 rows of the overview from its row `top` down: a u16 for each tile. */
export function unpackOverview(top: u32): usize {
  let out = Layout.window;
  for (let y = top + 1; y <= min(top + SIDE, Layout.down); y++) {
    for (let x: u32 = 1; x <= Layout.across; x++, out += WORD)
      store<u16>(out, load<u16>(Layout.overview + Tile.index(x, y) * WORD));
  }
  return Layout.across * WORD;
}
