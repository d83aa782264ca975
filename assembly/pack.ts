// Rows in: from the window, through the strip, to the sealed planes.
// All air starts sealed. So does the padding in the last tiles, which the first flood opens.

import { alignTo, claim, exhausted, release } from "./arena";
import { Bits } from "./bits";
import { BAND, Layout, ODD, PLANE, reachRow, SIDE, Tile } from "./tiles";

/** Rows are read four tiles at a time, so window and strip have this many to spare. */
const SPARE: u32 = 4;

/** Cheese cells in the rows packed so far. */
export let cheese: u32 = 0;

/** Forgets the last grid and starts another. Returns a window of `least` bytes or more. */
export function open(width: u32, least: u32): usize {
  const across = (width + SIDE - 1) / SIDE;
  Layout.width = width;
  Layout.height = 0;
  Layout.across = across;
  Layout.down = 0;
  Layout.columns = (across + 2) | 1;
  Layout.count = 0;
  cheese = 0;
  release();
  alignTo(PLANE * 2);
  // The window's largest load is 16 rows of 16-bit hours on their way out.
  Layout.window = claim(least + (across + SPARE) * SIDE * SIDE * 2);
  alignTo(PLANE);
  Layout.strip = claim((across + SPARE) * PLANE);
  alignTo(PLANE * BAND);
  Layout.sealed = claim(0);
  return Layout.window;
}

/** Where the next row's first 16 cells go, 1 for air. The rest follow at steps of PLANE. */
function nextRow(): usize {
  return Layout.strip + Tile.row(Layout.height);
}

/** Accepts the row written at `nextRow`. */
function keepRow(): void {
  if (++Layout.height % SIDE === 0) flushStrip();
}

/** Packs `count` rows from the window: a byte for each cell, 0 for air. */
export function packRows(count: u32): void {
  for (let row: u32 = 0; row < count; row++) {
    let cells = Layout.window + row * Layout.width;
    const end = cells + Layout.width;
    for (let out = nextRow(); cells < end; cells += 4 * SIDE) {
      store<u16>(out, Bits.air(v128.load(cells)));
      store<u16>(out, Bits.air(v128.load(cells, SIDE)), PLANE);
      store<u16>(out, Bits.air(v128.load(cells, 2 * SIDE)), 2 * PLANE);
      store<u16>(out, Bits.air(v128.load(cells, 3 * SIDE)), 3 * PLANE);
      out += 4 * PLANE;
    }
    keepRow();
  }
}

/** Packs a row from the window: eight cells to a byte, the first in the highest bit, 1 for cheese. */
export function packBits(): void {
  mirrorWindow(Layout.across * 2);
  const out = nextRow();
  const bits = Layout.window;
  for (let x: u32 = 0; x < Layout.across; x++) store<u16>(out + x * PLANE, ~load<u16>(bits + x * 2));
  keepRow();
}

/** Reverses the bits of each of the window's first bytes, between PBM's order and a plane's. */
export function mirrorWindow(bytes: usize): void {
  const mirrored = i8x16(0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15);
  for (let at = Layout.window, end = at + bytes; at < end; at += 16) {
    const bits = v128.load(at);
    const low = i8x16.swizzle(mirrored, v128.and(bits, i8x16.splat(15)));
    v128.store(at, v128.or(i16x8.shl(low, 4), i8x16.swizzle(mirrored, i8x16.shr_u(bits, 4))));
  }
}

/** Fills the last strip with rows of air. */
export function finishRows(): void {
  if (Layout.height % SIDE === 0) return;
  for (let y = Layout.height % SIDE; y < SIDE; y++) {
    for (let x: u32 = 0; x < Layout.across; x++) store<i16>(Layout.strip + x * PLANE + Tile.row(y), -1);
  }
  flushStrip();
}

function flushStrip(): void {
  reachRow(++Layout.down);
  if (exhausted) return;
  const last = Layout.strip + (Layout.across - 1) * PLANE;
  const beyondWidth: i32 = -2 << ((Layout.width - 1) % SIDE);
  const padding = i16x8.splat(<i16>beyondWidth);
  v128.store(last, v128.or(v128.load(last), padding));
  v128.store(last, v128.or(v128.load(last, ODD), padding), ODD);

  let sealed = Layout.sealed + Tile.index(1, Layout.down) * PLANE;
  let air: u32 = 0;
  for (let plane = Layout.strip; plane <= last; plane += PLANE) {
    air += Bits.count(plane);
    v128.store(sealed, v128.load(plane));
    v128.store(sealed, v128.load(plane, ODD), ODD);
    sealed += BAND * PLANE;
  }
  cheese += Layout.across * SIDE * SIDE - air;
}
