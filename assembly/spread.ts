// Carries a change from a tile to its neighbours.

import { Bits } from "./bits";
import { AWAKE, QUEUED } from "./flags";
import { ENTRY, Lists } from "./lists";
import { COLUMN, Layout, ODD, OUTSIDE, QUIET, Tile } from "./tiles";

/** Starts the first flood: every tile beside the ring is touched. */
export function touchBorder(): void {
  let touched = Lists.touchedEnd;
  for (let x: u32 = 1; x <= Layout.across; x++) {
    touched = Lists.append(touched, Tile.at(x, 1), 1);
    touched = Lists.append(touched, Tile.at(x, Layout.down), 1);
  }
  for (let y: u32 = 2; y < Layout.down; y++) {
    touched = Lists.append(touched, Tile.at(1, y), 1);
    touched = Lists.append(touched, Tile.at(Layout.across, y), 1);
  }
  Lists.touchedEnd = touched;
}

/** Announces each watched cell that is outside: the tile that it faces is touched, and it turns quiet. */
export function spread(from: usize, to: usize): void {
  let touched = Lists.touchedEnd;
  for (let entry = from; entry < to; entry += ENTRY) {
    const tile = load<usize>(entry);
    const evenQuiet = v128.load(tile, QUIET);
    const oddQuiet = v128.load(tile, QUIET + ODD);
    const even = v128.andnot(v128.load(tile, OUTSIDE), evenQuiet);
    const odd = v128.andnot(v128.load(tile, OUTSIDE + ODD), oddQuiet);
    v128.store(tile, v128.or(evenQuiet, even), QUIET);
    v128.store(tile, v128.or(oddQuiet, odd), QUIET + ODD);
    const both = v128.or(even, odd);
    touched = Lists.append(touched, tile - COLUMN, Bits.any(i16x8.shl(both, 15)));
    touched = Lists.append(touched, tile + COLUMN, Bits.any(i16x8.shr_u(both, 15)));
    touched = Lists.append(touched, Tile.north(tile), u32(i16x8.extract_lane_u(even, 0) !== 0));
    touched = Lists.append(touched, Tile.south(tile), u32(i16x8.extract_lane_u(odd, 7) !== 0));
  }
  Lists.touchedEnd = touched;
}

/** Wakes each touched tile, and lists it for growing if its sealed air faces outside air. */
export function wake(from: usize, to: usize): void {
  let awake = Lists.awakeEnd;
  let growing = Lists.growingEnd;
  for (let entry = from; entry < to; entry += ENTRY) {
    const tile = load<usize>(entry);
    const sealed = Tile.sealed(tile);
    const even = v128.and(Bits.evenFacing(tile + OUTSIDE, COLUMN, Tile.north(tile) + OUTSIDE), v128.load(sealed));
    const odd = v128.and(Bits.oddFacing(tile + OUTSIDE, COLUMN, Tile.south(tile) + OUTSIDE), v128.load(sealed, ODD));
    const queued = Bits.any(v128.or(even, odd)) * QUEUED;
    const flags = <u32>load<u8>(Tile.flags(tile));
    store<u8>(Tile.flags(tile), flags | AWAKE | queued);
    awake = Lists.append(awake, tile, u32(flags === 0));
    growing = Lists.append(growing, tile, queued & ~flags);
  }
  Lists.awakeEnd = awake;
  Lists.growingEnd = growing;
}
