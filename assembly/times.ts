// Melt hours, kept bit-sliced: plane b of a tile holds bit b of the hour of each of its cells.

import { alignTo, claim, claimZeroed, exhausted } from "./arena";
import { ENTRY, Lists } from "./lists";
import { Layout, ODD, PLANE, TO_PLANES } from "./tiles";

export class Times {
  /** Bits of the hour that have planes so far. */
  static bits: u32 = 0;
  static start: usize = 0;

  /** Bytes from a tile's plane for one bit to its plane for the next. */
  @inline static step(): usize {
    return Layout.count * PLANE;
  }
}

export function placeTimes(): void {
  alignTo(PLANE * 2);
  Times.start = claim(0);
  Times.bits = 0;
}

/** Adds planes when `hour` needs another bit. Returns whether there was memory for them. */
export function reachHour(hour: u32): bool {
  if (hour >> Times.bits) {
    claimZeroed(Times.step());
    Times.bits++;
  }
  return !exhausted;
}

/** Gives `hour` to the cells in the masks of a stretch of the awake list. */
export function record(hour: u32, from: usize, to: usize): void {
  for (let bits = hour; bits; bits &= bits - 1) {
    const bias = Times.start + ctz(bits) * Times.step() - (Layout.tiles >> TO_PLANES);
    let mask = Lists.mask(from);
    for (let entry = from; entry < to; entry += ENTRY) {
      const plane = (load<usize>(entry) >> TO_PLANES) + bias;
      v128.store(plane, v128.or(v128.load(plane), v128.load(mask)));
      v128.store(plane, v128.or(v128.load(plane, ODD), v128.load(mask, ODD)), ODD);
      mask += PLANE;
    }
  }
}
