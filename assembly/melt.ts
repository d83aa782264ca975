// The passes of one hour over a stretch of the awake list: find what melts, then apply it.

import { Bits } from "./bits";
import { ENTRY, Lists } from "./lists";
import { COLUMN, ODD, OUTSIDE, PLANE, QUIET, Tile } from "./tiles";

class Melt {
  /** The cells of one half of a tile that melt, given their northern and southern neighbours. */
  @inline static exposed(sides: u32, half: usize, own: v128, a: v128, b: v128): v128 {
    const west = v128.or(Bits.west(own), Bits.fromWest(v128.load(half - COLUMN, OUTSIDE)));
    const east = v128.or(Bits.east(own), Bits.fromEast(v128.load(half + COLUMN, OUTSIDE)));
    // No sealed cell touches outside air between floods, so every exposed cell is cheese.
    return v128.andnot(sides === 1 ? Bits.anyOf(a, b, west, east) : Bits.twoOf(a, b, west, east), own);
  }

  /** Writes each tile's mask of melting cells. Tiles are only read, so the hour is simultaneous. */
  @inline static find(sides: u32, from: usize, to: usize): void {
    let mask = Lists.mask(from);
    for (let entry = from; entry < to; entry += ENTRY) {
      const tile = load<usize>(entry);
      const even = v128.load(tile, OUTSIDE);
      const odd = v128.load(tile, OUTSIDE + ODD);
      const north = Bits.north(odd, v128.load(Tile.north(tile), OUTSIDE + ODD));
      const south = Bits.south(even, v128.load(Tile.south(tile), OUTSIDE));
      v128.store(mask, Melt.exposed(sides, tile, even, north, odd));
      v128.store(mask, Melt.exposed(sides, tile + ODD, odd, south, even), ODD);
      mask += PLANE;
    }
  }
}

export function findOneSide(from: usize, to: usize): void {
  Melt.find(1, from, to);
}

export function findTwoSides(from: usize, to: usize): void {
  Melt.find(2, from, to);
}

/** Turns the masks to outside air, and lists for growing each tile where a watched cell melted. */
export function apply(from: usize, to: usize): u32 {
  let mask = Lists.mask(from);
  let growing = Lists.growingEnd;
  let melted: u32 = 0;
  for (let entry = from; entry < to; entry += ENTRY) {
    const tile = load<usize>(entry);
    const even = v128.load(mask);
    const odd = v128.load(mask, ODD);
    melted += Bits.count(mask);
    mask += PLANE;
    v128.store(tile, v128.or(v128.load(tile, OUTSIDE), even), OUTSIDE);
    v128.store(tile, v128.or(v128.load(tile, OUTSIDE + ODD), odd), OUTSIDE + ODD);
    const evenWatched = v128.andnot(even, v128.load(tile, QUIET));
    const oddWatched = v128.andnot(odd, v128.load(tile, QUIET + ODD));
    growing = Lists.append(growing, tile, Bits.any(v128.or(evenWatched, oddWatched)));
  }
  Lists.growingEnd = growing;
  return melted;
}
