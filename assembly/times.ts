// Melt hours, kept bit-sliced and in Gray code: plane b of a tile holds bit b of each cell's code.
// Cheese that is left keeps step with the hour, and a cell's code stops when it melts. From one
// hour to the next only one bit of a Gray code changes, so a visit changes only one plane.

import { alignTo, claim, claimZeroed, exhausted } from "./arena";
import { ENTRY } from "./lists";
import { Layout, ODD, OUTSIDE, PLANE, Tile, TO_PLANES, TO_WORDS, WORD } from "./tiles";

export class Times {
  /** Bits of the hour that have planes so far. */
  static bits: u32 = 0;
  static start: usize = 0;
  /** For the code that each tile's cheese has reached. It falls behind while the tile sleeps. */
  static reachedBias: usize = 0;

  /** Bytes from a tile's plane for one bit to its plane for the next. */
  @inline static step(): usize {
    return Layout.count * PLANE;
  }
}

/** The planes come last in memory, so that more can be added. */
export function placeTimes(): void {
  Times.reachedBias = claimZeroed(Layout.count * WORD) - (Layout.tiles >> TO_WORDS);
  alignTo(PLANE * 2);
  Times.start = claim(0);
  Times.bits = 0;
}

/** Brings the cheese of a stretch of the awake list up to `hour`, before any of it melts. */
export function record(hour: u32, from: usize, to: usize): void {
  const step = Times.step();
  if (hour >> Times.bits) {
    claimZeroed(step);
    Times.bits++;
  }
  const code = hour ^ (hour >> 1);
  const planesBias = Times.start - (Layout.tiles >> TO_PLANES);
  const reachedBias = Times.reachedBias;
  for (let entry = exhausted ? to : from; entry < to; entry += ENTRY) {
    const tile = load<usize>(entry);
    const sealed = Tile.sealed(tile);
    const even = v128.not(v128.or(v128.load(tile, OUTSIDE), v128.load(sealed)));
    const odd = v128.not(v128.or(v128.load(tile, OUTSIDE + ODD), v128.load(sealed, ODD)));
    const reached = (tile >> TO_WORDS) + reachedBias;
    for (let changed = code ^ load<u16>(reached); changed; changed &= changed - 1) {
      const plane = (tile >> TO_PLANES) + planesBias + ctz(changed) * step;
      v128.store(plane, v128.xor(v128.load(plane), even));
      v128.store(plane, v128.xor(v128.load(plane, ODD), odd), ODD);
    }
    store<u16>(reached, code);
  }
}
