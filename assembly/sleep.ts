// A sleeping tile is not visited. Its neighbours watch the edges that face it instead.

import { AWAKE, EAST, NEIGHBOURS, NORTH, SOUTH, WEST } from "./flags";
import { ENTRY, Lists } from "./lists";
import { COLUMN, ODD, OUTSIDE, PLANE, QUIET, Tile } from "./tiles";

/** For each set of awake neighbours, a plane of the cells that face none of the others. */
const CLEAR_OF_SLEEPERS: usize = memory.data(16 * <i32>PLANE, 16);

export class Sleep {
  /** Address of a plane of the cells that face only these neighbours. */
  @inline static planeFor(awake: u32): usize {
    // WEST is the lowest of the four flags, so `awake / WEST` numbers the planes from 0 to 15.
    // Dividing the constant instead gives the same address with no division at run time.
    return CLEAR_OF_SLEEPERS + awake * (PLANE / WEST);
  }

  /** Takes the `edge` cells of half a tile out of its quiet plane, unless they are outside. */
  @inline static watch(half: usize, edge: v128): void {
    const watched = v128.andnot(edge, v128.load(half, OUTSIDE));
    v128.store(half, v128.andnot(v128.load(half, QUIET), watched), QUIET);
  }
}

export function drawSleeperPlanes(): void {
  for (let awake: u32 = 0; awake <= NEIGHBOURS; awake += WEST) {
    const plane = Sleep.planeFor(awake);
    const row: u32 = 0x7ffe | (awake & WEST ? 1 : 0) | (awake & EAST ? 0x8000 : 0);
    v128.store(plane, i16x8.splat(<i16>row));
    v128.store(plane, i16x8.splat(<i16>row), ODD);
    if (!(awake & NORTH)) store<u16>(plane, 0);
    if (!(awake & SOUTH)) store<u16>(plane, 0, ODD + 14);
  }
}

/**
 * Lists again, from `Lists.awakeEnd` on, only the tiles in which something melts this hour.
 * It runs before any mask is applied, so the new watches see all that happens from here on.
 */
export function rest(from: usize, to: usize): void {
  let mask = Lists.mask(from);
  let kept = Lists.awakeEnd;
  let keptMask = Lists.mask(kept);
  for (let entry = from; entry < to; entry += ENTRY) {
    const tile = load<usize>(entry);
    const even = v128.load(mask);
    const odd = v128.load(mask, ODD);
    mask += PLANE;
    if (v128.any_true(v128.or(even, odd))) {
      store<usize>(kept, tile);
      v128.store(keptMask, even);
      v128.store(keptMask, odd, ODD);
      kept += ENTRY;
      keptMask += PLANE;
    } else if (v128.any_true(v128.not(v128.and(v128.load(tile, OUTSIDE), v128.load(tile, OUTSIDE + ODD))))) {
      putToSleep(tile);
    }
  }
  Lists.awakeEnd = kept;
}

function putToSleep(tile: usize): void {
  Tile.lower(tile, AWAKE);
  Tile.lower(tile - COLUMN, EAST);
  Tile.lower(tile + COLUMN, WEST);
  Tile.lower(Tile.north(tile), SOUTH);
  Tile.lower(Tile.south(tile), NORTH);
  Sleep.watch(tile - COLUMN, i16x8.splat(-0x8000));
  Sleep.watch(tile - COLUMN + ODD, i16x8.splat(-0x8000));
  Sleep.watch(tile + COLUMN, i16x8.splat(1));
  Sleep.watch(tile + COLUMN + ODD, i16x8.splat(1));
  Sleep.watch(Tile.north(tile) + ODD, i16x8(0, 0, 0, 0, 0, 0, 0, -1));
  Sleep.watch(Tile.south(tile), i16x8(-1, 0, 0, 0, 0, 0, 0, 0));
}
