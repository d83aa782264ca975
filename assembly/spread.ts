// Carries a change from a tile to its neighbours: each is woken, and outside air pours into it in straight lines.

import { Bits } from "./bits";
import { AWAKE, EAST, NORTH, QUEUED, SOUTH, WEST } from "./flags";
import { ENTRY, Lists } from "./lists";
import { COLUMN, Layout, ODD, OUTSIDE, QUIET, Tile } from "./tiles";

/** Tiles are sorted by the sides that have news a batch at a time, into four lists that stay in the cache. */
const BATCH: usize = 128 * ENTRY;
const TO_WEST: usize = memory.data(4 * <i32>BATCH, 64);
const TO_EAST: usize = TO_WEST + BATCH;
const TO_NORTH: usize = TO_EAST + BATCH;
const TO_SOUTH: usize = TO_NORTH + BATCH;

/** Each of these gives the sealed cells that lie in a straight line of sealed air from the outside air of `source`. */
class Pour {
  /** The carry of a sum runs along a row. */
  @inline static eastward(source: v128, sealed: v128): v128 {
    return v128.andnot(sealed, i16x8.add(sealed, Bits.fromWest(source)));
  }

  @inline static westward(source: v128, sealed: v128): v128 {
    let blocked = v128.not(sealed);
    blocked = v128.or(blocked, i16x8.shr_u(blocked, 1));
    blocked = v128.or(blocked, i16x8.shr_u(blocked, 2));
    blocked = v128.or(blocked, i16x8.shr_u(blocked, 4));
    blocked = v128.or(blocked, i16x8.shr_u(blocked, 8));
    return v128.andnot(i16x8.shr_s(Bits.fromEast(source), 15), blocked);
  }

  /** The even rows that are reached from `top`, the row to the north in every lane. */
  @inline static down(even: v128, odd: v128, top: v128): v128 {
    let open = v128.and(even, Bits.north(odd, top));
    open = v128.and(open, Bits.north(open, top));
    open = v128.and(open, v128.shuffle<u16>(top, open, 6, 7, 8, 9, 10, 11, 12, 13));
    open = v128.and(open, v128.shuffle<u16>(top, open, 4, 5, 6, 7, 8, 9, 10, 11));
    return v128.and(open, top);
  }

  /** The odd rows that are reached from `bottom`. */
  @inline static up(even: v128, odd: v128, bottom: v128): v128 {
    let open = v128.and(odd, Bits.south(even, bottom));
    open = v128.and(open, Bits.south(open, bottom));
    open = v128.and(open, v128.shuffle<u16>(open, bottom, 2, 3, 4, 5, 6, 7, 8, 9));
    open = v128.and(open, v128.shuffle<u16>(open, bottom, 4, 5, 6, 7, 8, 9, 10, 11));
    return v128.and(open, bottom);
  }

  /** Goes from each listed tile over one `side`. The tile there wakes, and is listed for growing if any air came in. */
  @inline static over(side: u32, back: u32, from: usize, to: usize): void {
    let awake = Lists.awakeEnd;
    let growing = Lists.growingEnd;
    for (let entry = from; entry < to; entry += ENTRY) {
      const source = load<usize>(entry);
      const tile = Tile.beyond(source, side);
      const sealed = Tile.sealed(tile);
      const evenSealed = v128.load(sealed);
      const oddSealed = v128.load(sealed, ODD);
      let even: v128;
      let odd: v128;
      if (side === EAST) {
        even = Pour.eastward(v128.load(source, OUTSIDE), evenSealed);
        odd = Pour.eastward(v128.load(source, OUTSIDE + ODD), oddSealed);
      } else if (side === WEST) {
        even = Pour.westward(v128.load(source, OUTSIDE), evenSealed);
        odd = Pour.westward(v128.load(source, OUTSIDE + ODD), oddSealed);
      } else if (side === SOUTH) {
        even = Pour.down(evenSealed, oddSealed, v128.load16_splat(source, OUTSIDE + ODD + 14));
        odd = v128.and(even, oddSealed);
      } else {
        odd = Pour.up(evenSealed, oddSealed, v128.load16_splat(source, OUTSIDE));
        even = v128.and(odd, evenSealed);
      }
      v128.store(tile, v128.or(v128.load(tile, OUTSIDE), even), OUTSIDE);
      v128.store(tile, v128.or(v128.load(tile, OUTSIDE + ODD), odd), OUTSIDE + ODD);
      v128.store(sealed, v128.xor(evenSealed, even));
      v128.store(sealed, v128.xor(oddSealed, odd), ODD);

      const queued = Bits.any(v128.or(even, odd)) * QUEUED;
      const flags = <u32>load<u8>(Tile.flags(tile));
      store<u8>(Tile.flags(tile), flags | AWAKE | back | queued);
      awake = Lists.append(awake, tile, (~flags & AWAKE) / AWAKE);
      growing = Lists.append(growing, tile, queued & ~flags);
    }
    Lists.awakeEnd = awake;
    Lists.growingEnd = growing;
  }
}

/**
 * Announces each watched cell that is outside: it turns quiet, and air pours over the side that it lies on. Air that has
 * just been poured into a tile may turn quiet too, which is safe: that tile is queued, and `grow` watches its rim again.
 */
export function spread(from: usize, to: usize): void {
  const woken = Lists.awakeEnd;
  for (let entry = from; entry < to; ) {
    let west = TO_WEST;
    let east = TO_EAST;
    let north = TO_NORTH;
    let south = TO_SOUTH;
    for (const end = min(to, entry + BATCH); entry < end; entry += ENTRY) {
      const tile = load<usize>(entry);
      const evenQuiet = v128.load(tile, QUIET);
      const oddQuiet = v128.load(tile, QUIET + ODD);
      const even = v128.andnot(v128.load(tile, OUTSIDE), evenQuiet);
      const odd = v128.andnot(v128.load(tile, OUTSIDE + ODD), oddQuiet);
      v128.store(tile, v128.or(evenQuiet, even), QUIET);
      v128.store(tile, v128.or(oddQuiet, odd), QUIET + ODD);
      const both = v128.or(even, odd);
      west = Lists.append(west, tile, Bits.any(i16x8.shl(both, 15)));
      east = Lists.append(east, tile, Bits.any(i16x8.shr_u(both, 15)));
      north = Lists.append(north, tile, u32(i16x8.extract_lane_u(even, 0) !== 0));
      south = Lists.append(south, tile, u32(i16x8.extract_lane_u(odd, 7) !== 0));
    }
    Pour.over(WEST, EAST, TO_WEST, west);
    Pour.over(EAST, WEST, TO_EAST, east);
    Pour.over(NORTH, SOUTH, TO_NORTH, north);
    Pour.over(SOUTH, NORTH, TO_SOUTH, south);
  }
  // The tiles that woke tell their neighbours, which need no longer watch for them.
  for (let entry = woken, end = Lists.awakeEnd; entry < end; entry += ENTRY) {
    const tile = load<usize>(entry);
    Tile.raise(tile - COLUMN, EAST);
    Tile.raise(tile + COLUMN, WEST);
    Tile.raise(Tile.north(tile), SOUTH);
    Tile.raise(Tile.south(tile), NORTH);
  }
}

/** A row's second cell. Its first lies on the tile's west side too, so news there would also spread to the west. */
const SECOND_CELL: i16 = 1 << 1;

/** Draws the ring of all-outside tiles. Each starts the first flood, with news on the side that faces the grid. */
export function drawRing(): void {
  const none = i16x8.splat(0);
  for (let x: u32 = 1; x <= Layout.across; x++) {
    makeRing(Tile.at(x, 0), none, i16x8(0, 0, 0, 0, 0, 0, 0, SECOND_CELL));
    makeRing(Tile.at(x, Layout.down + 1), i16x8(SECOND_CELL, 0, 0, 0, 0, 0, 0, 0), none);
  }
  for (let y: u32 = 1; y <= Layout.down; y++) {
    makeRing(Tile.at(0, y), none, i16x8(-0x8000, 0, 0, 0, 0, 0, 0, 0));
    makeRing(Tile.at(Layout.across + 1, y), none, i16x8(1, 0, 0, 0, 0, 0, 0, 0));
  }
}

function makeRing(tile: usize, evenNews: v128, oddNews: v128): void {
  v128.store(tile, i16x8.splat(-1), OUTSIDE);
  v128.store(tile, i16x8.splat(-1), OUTSIDE + ODD);
  v128.store(tile, v128.not(evenNews), QUIET);
  v128.store(tile, v128.not(oddNews), QUIET + ODD);
  store<u8>(Tile.flags(tile), AWAKE);
  Lists.spreadingEnd = Lists.append(Lists.spreadingEnd, tile, 1);
}
