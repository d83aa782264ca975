// The flood fill within a tile. It does not branch on what it finds: on noisy grids a
// mispredicted branch costs more than the steps that it would save.

import { Bits } from "./bits";
import { NEIGHBOURS, QUEUED } from "./flags";
import { ENTRY, Lists } from "./lists";
import { Sleep } from "./sleep";
import { ODD, OUTSIDE, QUIET, Tile } from "./tiles";

class Flood {
  /**
   * One step through `air` in each direction, where `a` and `b` are the outside air above and below. Eastward the carry
   * of a sum clears a whole run, so the air that is left in the sum is not reached that way.
   */
  @inline static step(outside: v128, air: v128, a: v128, b: v128): v128 {
    const unreached = v128.andnot(i16x8.add(outside, air), v128.or(outside, Bits.east(outside)));
    return v128.andnot(air, v128.andnot(v128.andnot(unreached, a), b));
  }
}

/** Grows each tile's outside air by some steps, redraws its quiet plane, and lists what it still owes. */
export function grow(from: usize, to: usize, steps: u32): void {
  const zero = i8x16.splat(0);
  let growing = Lists.growingEnd;
  let spreading = Lists.spreadingEnd;
  for (let entry = from; entry < to; entry += ENTRY) {
    const tile = load<usize>(entry);
    const sealed = Tile.sealed(tile);
    const north = Tile.north(tile);
    const south = Tile.south(tile);

    // Quiet as far as other tiles care: it was quiet, or it faces neither a sleeper nor sealed air.
    const flags = <u32>load<u8>(Tile.flags(tile));
    store<u8>(Tile.flags(tile), flags & ~QUEUED);
    const clear = Sleep.planeFor(flags & NEIGHBOURS);
    const evenFacing = Bits.evenFacing(sealed, Tile.sealed(north));
    const evenQuiet = v128.or(v128.load(tile, QUIET), v128.andnot(v128.load(clear), evenFacing));
    const oddFacing = Bits.oddFacing(sealed, Tile.sealed(south));
    const oddQuiet = v128.or(v128.load(tile, QUIET + ODD), v128.andnot(v128.load(clear, ODD), oddFacing));

    let even = v128.load(tile, OUTSIDE);
    let odd = v128.load(tile, OUTSIDE + ODD);
    const evenAir = v128.or(v128.load(sealed), even);
    const oddAir = v128.or(v128.load(sealed, ODD), odd);
    let left = steps;
    do {
      even = Flood.step(even, evenAir, odd, Bits.north(odd, zero));
      odd = Flood.step(odd, oddAir, even, Bits.south(even, zero));
    } while (--left > 0);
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
