// Melt hours, kept bit-sliced and in Gray code: a tile has a plane for each bit of its cells' codes.
// Cheese that is left keeps step with the hour, and a cell's code stops when it melts. From one
// hour to the next only one bit of a Gray code changes, so a visit changes only one plane.
//
// The planes hold only how a code differs from the tile's base, the hour before it is first recorded. So air is 0,
// cheese is not, and most tiles use only a few planes. The rest are never touched, to spare the cache.

import { alignTo, claim, claimZeroed, exhausted } from "./arena";
import { ENTRY } from "./lists";
import { Layout, ODD, OUTSIDE, PLANE, TILE, Tile, TO_PLANES } from "./tiles";

/** A tile's note, and the offset of each u16 in it. */
const NOTE: usize = 8;
/** The code that its cheese has reached, which falls behind while the tile sleeps. It is 0 until it is recorded. */
const REACHED: usize = 0;
/** A bit for each plane that has been written. */
export const USED: usize = 2;
export const BASE: usize = 4;

/** It stands for a plane that is not used. */
export const NO_PLANE: usize = memory.data(<i32>PLANE, 32);

export class Times {
  /** Bits of the hour that have planes so far. */
  static bits: u32 = 0;
  static start: usize = 0;
  static notesBias: usize = 0;

  @inline static note(tile: usize): usize {
    return tile / (TILE / NOTE) + Times.notesBias;
  }

  /** Bytes from a tile's plane for one bit to its plane for the next. */
  @inline static step(): usize {
    return Layout.count * PLANE;
  }

  @inline static code(hour: u32): u32 {
    return hour ^ (hour >> 1);
  }

  /** Flips the bit of every cheese cell in one of a tile's planes. */
  @inline static flip(tile: usize, plane: usize, isUsed: u32): void {
    const sealed = Tile.sealed(tile);
    const old = select<usize>(plane, NO_PLANE, isUsed);
    const evenAir = v128.or(v128.load(tile, OUTSIDE), v128.load(sealed));
    const oddAir = v128.or(v128.load(tile, OUTSIDE + ODD), v128.load(sealed, ODD));
    v128.store(plane, v128.xor(v128.load(old), v128.not(evenAir)));
    v128.store(plane, v128.xor(v128.load(old, ODD), v128.not(oddAir)), ODD);
  }
}

/** The planes come last in memory, so that more can be added. */
export function placeTimes(): void {
  Times.notesBias = claimZeroed(Layout.count * NOTE) - Layout.tiles / (TILE / NOTE);
  alignTo(PLANE * 2);
  Times.start = claim(0);
  Times.bits = 0;
}

/** Brings the cheese of a stretch of the awake list up to `hour`, before any of it melts. */
export function record(hour: u32, from: usize, to: usize): void {
  const step = Times.step();
  if (hour >> Times.bits) {
    claim(step);
    Times.bits++;
  }
  const code = Times.code(hour);
  const planesBias = Times.start - (Layout.tiles >> TO_PLANES);
  for (let entry = exhausted ? to : from; entry < to; entry += ENTRY) {
    const tile = load<usize>(entry);
    const note = Times.note(tile);
    let reached = <u32>load<u16>(note, REACHED);
    if (reached === 0) {
      store<u16>(note, hour - 1, BASE);
      reached = Times.code(hour - 1);
    }
    const used = <u32>load<u16>(note, USED);
    let changed = code ^ reached;
    store<u16>(note, code, REACHED);
    store<u16>(note, used | changed, USED);
    do {
      const bit = ctz(changed);
      Times.flip(tile, (tile >> TO_PLANES) + planesBias + bit * step, (used >> bit) & 1);
      changed &= changed - 1;
    } while (changed);
  }
}
