// Rows in: from the window, through the strip, to the sealed planes.
// All air starts sealed. So does the padding in the last tiles, which the first flood opens.

import { alignTo, claim, exhausted, release } from "./arena";
import { Bits } from "./bits";
import { BAND, Layout, ODD, PLANE, reachRow, rowOffset, SIDE, Tile } from "./tiles";

/** Rows are read four tiles at a time, so window and strip have this many to spare. */
const SPARE: u32 = 4;

/** Cheese cells in the rows packed so far. */
export let cheese: u32 = 0;

/** Forgets the last grid and starts another. Returns a window that holds a row, or `batch` cells. */
export function open(width: u32, batch: u32): usize {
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
  Layout.window = claim(batch + (across + SPARE) * SIDE * SIDE * 2);
  alignTo(PLANE);
  Layout.strip = claim((across + SPARE) * PLANE);
  alignTo(PLANE * BAND);
  Layout.sealed = claim(0);
  return Layout.window;
}

/** Where the next row's first 16 cells go, 1 for air. The rest follow at steps of PLANE. */
export function nextRow(): usize {
  return Layout.strip + rowOffset(Layout.height);
}

/** Accepts the row written at `nextRow`. */
export function keepRow(): void {
  if (++Layout.height % SIDE === 0) flushStrip();
}

/** Packs `count` rows from the window: a byte for each cell, 0 for air. */
export function packRows(count: u32): void {
  for (let row: u32 = 0; row < count; row++) {
    let cells = Layout.window + row * Layout.width;
    const end = cells + Layout.width;
    for (let out = nextRow(); cells < end; cells += 4 * SIDE) {
      store<u16>(out, airBits(v128.load(cells)));
      store<u16>(out, airBits(v128.load(cells, SIDE)), PLANE);
      store<u16>(out, airBits(v128.load(cells, 2 * SIDE)), 2 * PLANE);
      store<u16>(out, airBits(v128.load(cells, 3 * SIDE)), 3 * PLANE);
      out += 4 * PLANE;
    }
    keepRow();
  }
}

export function airBits(cells: v128): i32 {
  return i8x16.bitmask(i8x16.eq(cells, i8x16.splat(0)));
}

/** Fills the last strip with rows of air. */
export function finishRows(): void {
  if (Layout.height % SIDE === 0) return;
  for (let y = Layout.height % SIDE; y < SIDE; y++) {
    for (let x: u32 = 0; x < Layout.across; x++) store<i16>(Layout.strip + x * PLANE + rowOffset(y), -1);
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
