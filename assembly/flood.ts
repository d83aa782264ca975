// The flood fill within a tile. Neither pass branches on what it finds: on noisy grids a
// mispredicted branch costs more than the steps that it would save.

import { Bits } from "./bits";
import { AWAKE } from "./flags";
import { ENTRY, Lists } from "./lists";
import { Sleep } from "./sleep";
import { COLUMN, ODD, OUTSIDE, QUIET, SEALED_COLUMN, Tile } from "./tiles";

class Flood {
  /** One step through `air` in each direction, but eastward the carry of a sum fills a whole run. */
  @inline static step(outside: v128, air: v128, a: v128, b: v128): v128 {
    const eastward = v128.or(v128.xor(i16x8.add(outside, air), air), outside);
    return v128.and(v128.or(v128.or(v128.or(eastward, Bits.east(outside)), a), b), air);
  }

  /** Cells of half a tile that lie in a straight line of sealed air from outside air east or west. */
  @inline static across(half: usize, sealed: v128): v128 {
    const eastward = v128.andnot(sealed, i16x8.add(sealed, Bits.fromWest(v128.load(half - COLUMN, OUTSIDE))));
    let blocked = v128.not(sealed);
    blocked = v128.or(blocked, i16x8.shr_u(blocked, 1));
    blocked = v128.or(blocked, i16x8.shr_u(blocked, 2));
    blocked = v128.or(blocked, i16x8.shr_u(blocked, 4));
    blocked = v128.or(blocked, i16x8.shr_u(blocked, 8));
    const entered = i16x8.shr_s(Bits.fromEast(v128.load(half + COLUMN, OUTSIDE)), 15);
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
      Flood.down(evenSealed, oddSealed, v128.load16_splat(Tile.north(tile), OUTSIDE + ODD + 14)),
      Flood.up(evenSealed, oddSealed, v128.load16_splat(Tile.south(tile), OUTSIDE)),
    );
    const even = v128.or(Flood.across(tile, evenSealed), v128.and(upright, evenSealed));
    const odd = v128.or(Flood.across(tile + ODD, oddSealed), v128.and(upright, oddSealed));
    v128.store(tile, v128.or(v128.load(tile, OUTSIDE), even), OUTSIDE);
    v128.store(tile, v128.or(v128.load(tile, OUTSIDE + ODD), odd), OUTSIDE + ODD);
    v128.store(sealed, v128.xor(evenSealed, even));
    v128.store(sealed, v128.xor(oddSealed, odd), ODD);
    store<u8>(Tile.flags(tile), AWAKE);
  }
}

/** Grows each tile's outside air by three steps, redraws its quiet plane, and lists what it still owes. */
export function grow(from: usize, to: usize): void {
  const zero = i8x16.splat(0);
  let growing = Lists.growingEnd;
  let spreading = Lists.spreadingEnd;
  for (let entry = from; entry < to; entry += ENTRY) {
    const tile = load<usize>(entry);
    const sealed = Tile.sealed(tile);
    const north = Tile.north(tile);
    const south = Tile.south(tile);

    // Quiet as far as other tiles care: it was quiet, or it faces neither a sleeper nor sealed air.
    const clear = Sleep.clearOfSleepers(tile, north, south);
    const evenFacing = Bits.evenFacing(sealed, SEALED_COLUMN, Tile.sealed(north));
    const evenQuiet = v128.or(v128.load(tile, QUIET), v128.andnot(v128.load(clear), evenFacing));
    const oddFacing = Bits.oddFacing(sealed, SEALED_COLUMN, Tile.sealed(south));
    const oddQuiet = v128.or(v128.load(tile, QUIET + ODD), v128.andnot(v128.load(clear, ODD), oddFacing));

    let even = v128.load(tile, OUTSIDE);
    let odd = v128.load(tile, OUTSIDE + ODD);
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
    v128.store(tile, even, OUTSIDE);
    v128.store(tile, odd, OUTSIDE + ODD);
    v128.store(sealed, evenSealed);
    v128.store(sealed, oddSealed, ODD);

    // The rim of this tile's own sealed air is watched too.
    const evenRim = Bits.anyOf(Bits.west(evenSealed), Bits.east(evenSealed), oddSealed, Bits.north(oddSealed, zero));
    const oddRim = Bits.anyOf(Bits.west(oddSealed), Bits.east(oddSealed), evenSealed, Bits.south(evenSealed, zero));
    v128.store(tile, v128.andnot(evenQuiet, evenRim), QUIET);
    v128.store(tile, v128.andnot(oddQuiet, oddRim), QUIET + ODD);

    // An outside cell that is watched is owed to this tile if it is on the rim, and else to a neighbour.
    const unfinished = Bits.any(v128.or(v128.and(evenRim, even), v128.and(oddRim, odd)));
    const owed = Bits.any(v128.or(v128.andnot(even, evenQuiet), v128.andnot(odd, oddQuiet)));
    growing = Lists.append(growing, tile, unfinished);
    spreading = Lists.append(spreading, tile, owed & ~unfinished);
  }
  Lists.growingEnd = growing;
  Lists.spreadingEnd = spreading;
}
