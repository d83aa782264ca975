// The flood fill within a tile. Neither pass branches on what it finds: on noisy grids a
// mispredicted branch costs more than the steps that it would save.

import { Bits } from "./bits";
import { ENTRY, Lists } from "./lists";
import { Sleep } from "./sleep";
import { AWAKE, COLUMN, ODD, QUIET, SEALED_COLUMN, Tile } from "./tiles";

class Flood {
  /** One step through `air` in each direction, but eastward the carry of a sum fills a whole run. */
  @inline static step(outside: v128, air: v128, a: v128, b: v128): v128 {
    const eastward = v128.or(v128.xor(i16x8.add(outside, air), air), outside);
    return v128.and(v128.or(v128.or(v128.or(eastward, Bits.east(outside)), a), b), air);
  }

  /** Cells of half a tile that lie in a straight line of sealed air from outside air east or west. */
  @inline static across(half: usize, sealed: v128): v128 {
    const eastward = v128.andnot(sealed, i16x8.add(sealed, Bits.fromWest(v128.load(half - COLUMN))));
    let blocked = v128.not(sealed);
    blocked = v128.or(blocked, i16x8.shr_u(blocked, 1));
    blocked = v128.or(blocked, i16x8.shr_u(blocked, 2));
    blocked = v128.or(blocked, i16x8.shr_u(blocked, 4));
    blocked = v128.or(blocked, i16x8.shr_u(blocked, 8));
    const entered = i16x8.shr_s(Bits.fromEast(v128.load(half + COLUMN)), 15);
    return v128.or(eastward, v128.andnot(entered, blocked));
  }

  /** The even rows reached straight down from `top`, the row to the north in every lane. */
  @inline static down(even: v128, odd: v128, top: v128): v128 {
    let open = v128.and(even, Bits.north(odd, top));
    open = v128.and(open, Bits.north(open, top));
    open = v128.and(open, v128.shuffle<u16>(top, open, 6, 7, 8, 9, 10, 11, 12, 13));
    open = v128.and(open, v128.shuffle<u16>(top, open, 4, 5, 6, 7, 8, 9, 10, 11));
    return v128.and(open, top);
  }

  /** The odd rows reached straight up from `bottom`. */
  @inline static up(even: v128, odd: v128, bottom: v128): v128 {
    let open = v128.and(odd, Bits.south(even, bottom));
    open = v128.and(open, Bits.south(open, bottom));
    open = v128.and(open, v128.shuffle<u16>(open, bottom, 2, 3, 4, 5, 6, 7, 8, 9));
    open = v128.and(open, v128.shuffle<u16>(open, bottom, 4, 5, 6, 7, 8, 9, 10, 11));
    return v128.and(open, bottom);
  }
}

/** Lets outside air in over each tile's four edges, as far as it can go in a straight line. */
export function pour(from: usize, to: usize): void {
  for (let entry = from; entry < to; entry += ENTRY) {
    const tile = load<usize>(entry);
    const sealed = Tile.sealed(tile);
    const evenSealed = v128.load(sealed);
    const oddSealed = v128.load(sealed, ODD);
    const upright = v128.or(
      Flood.down(evenSealed, oddSealed, v128.load16_splat(Tile.north(tile), ODD + 14)),
      Flood.up(evenSealed, oddSealed, v128.load16_splat(Tile.south(tile))),
    );
    const even = v128.or(Flood.across(tile, evenSealed), v128.and(upright, evenSealed));
    const odd = v128.or(Flood.across(tile + ODD, oddSealed), v128.and(upright, oddSealed));
    v128.store(tile, v128.or(v128.load(tile), even));
    v128.store(tile, v128.or(v128.load(tile, ODD), odd), ODD);
    v128.store(sealed, v128.xor(evenSealed, even));
    v128.store(sealed, v128.xor(oddSealed, odd), ODD);
    store<u8>(Tile.flags(tile), AWAKE);
  }
}

/**
 * Grows each tile's outside air by three steps and redraws its quiet plane. A tile that has
 * further to go is listed again; one that is done, and reached a watched edge cell, is to spread.
 */
export function grow(from: usize, to: usize): void {
  const zero = i8x16.splat(0);
  let growing = Lists.growingEnd;
  let spreading = Lists.spreadingEnd;
  for (let entry = from; entry < to; entry += ENTRY) {
    const tile = load<usize>(entry);
    const sealed = Tile.sealed(tile);
    const north = Tile.north(tile);
    const south = Tile.south(tile);

    // An edge cell stays watched while it faces a sleeping tile or sealed air.
    const calm = Sleep.awayFromSleepers(tile, north, south);
    const evenFacing = Bits.evenFacing(sealed, SEALED_COLUMN, Tile.sealed(north));
    const evenUnwatched = v128.or(v128.load(tile, QUIET), v128.andnot(v128.load(calm), evenFacing));
    const oddFacing = Bits.oddFacing(sealed, SEALED_COLUMN, Tile.sealed(south));
    const oddUnwatched = v128.or(v128.load(tile, QUIET + ODD), v128.andnot(v128.load(calm, ODD), oddFacing));

    let even = v128.load(tile);
    let odd = v128.load(tile, ODD);
    const evenAir = v128.or(v128.load(sealed), even);
    const oddAir = v128.or(v128.load(sealed, ODD), odd);
    even = Flood.step(even, evenAir, odd, Bits.north(odd, zero));
    odd = Flood.step(odd, oddAir, even, Bits.south(even, zero));
    even = Flood.step(even, evenAir, odd, Bits.north(odd, zero));
    odd = Flood.step(odd, oddAir, even, Bits.south(even, zero));
    even = Flood.step(even, evenAir, odd, Bits.north(odd, zero));
    odd = Flood.step(odd, oddAir, even, Bits.south(even, zero));
    const evenSealed = v128.xor(evenAir, even);
    const oddSealed = v128.xor(oddAir, odd);
    v128.store(tile, even);
    v128.store(tile, odd, ODD);
    v128.store(sealed, evenSealed);
    v128.store(sealed, oddSealed, ODD);

    const evenRim = Bits.anyOf(Bits.west(evenSealed), Bits.east(evenSealed), oddSealed, Bits.north(oddSealed, zero));
    const oddRim = Bits.anyOf(Bits.west(oddSealed), Bits.east(oddSealed), evenSealed, Bits.south(evenSealed, zero));
    v128.store(tile, v128.andnot(evenUnwatched, evenRim), QUIET);
    v128.store(tile, v128.andnot(oddUnwatched, oddRim), QUIET + ODD);

    const unfinished = Bits.any(v128.or(v128.and(evenRim, even), v128.and(oddRim, odd)));
    const reached = Bits.any(v128.or(v128.andnot(even, evenUnwatched), v128.andnot(odd, oddUnwatched)));
    growing = Lists.append(growing, tile, unfinished);
    spreading = Lists.append(spreading, tile, reached & ~unfinished);
  }
  Lists.growingEnd = growing;
  Lists.spreadingEnd = spreading;
}
