// Rows out: one row of tiles at a time, into the window. Each function returns the bytes from one
// row there to the next, which is kept off a power of two so that the rows share no cache set.

import { Bits } from "./bits";
import { mirrorWindow } from "./pack";
import { Layout, ODD, OUTSIDE, PLANE, SIDE, Tile, WORD } from "./tiles";
import { Times } from "./times";

/** Sixteen vectors each: half a tile's planes of the hour in binary, and two stages of their transposition. */
const BINARY: usize = memory.data(256, 16);
const SWAPPED: usize = memory.data(256, 16);
const HALFWAY: usize = memory.data(256, 16);

/** Writes 16 rows from row `top` down: a byte for each cell, 1 for outside air or, with `invert`, for all else. */
export function unpackOutside(top: u32, invert: bool): usize {
  const pitch = (Layout.across | 1) * SIDE;
  const flip = i8x16.splat(i8(invert));
  for (let x: u32 = 0; x < Layout.across; x++) {
    const tile = Tile.at(x + 1, top / SIDE + 1) + OUTSIDE;
    let out = Layout.window + x * SIDE;
    for (let y: u32 = 0; y < SIDE; y += 2) {
      v128.store(out, v128.xor(Bits.cells(tile + Tile.row(y)), flip));
      v128.store(out + pitch, v128.xor(Bits.cells(tile + Tile.row(y) + ODD), flip));
      out += 2 * pitch;
    }
  }
  return pitch;
}

/** Writes 16 rows from row `top` down, in PBM's bits: 1 for the cheese that is left. */
export function unpackLeft(top: u32): usize {
  const pitch = (Layout.across | 1) * 2;
  for (let x: u32 = 0; x < Layout.across; x++) {
    const tile = Tile.at(x + 1, top / SIDE + 1);
    const sealed = Tile.sealed(tile);
    for (let y: u32 = 0, out = Layout.window + x * 2; y < SIDE; y++, out += pitch) {
      store<u16>(out, ~(load<u16>(tile + Tile.row(y), OUTSIDE) | load<u16>(sealed + Tile.row(y))));
    }
  }
  mirrorWindow(SIDE * pitch);
  return pitch;
}

/** Writes up to 16 rows of the overview from its row `top` down: a u16 for each tile. */
export function unpackOverview(top: u32): usize {
  let out = Layout.window;
  for (let y = top + 1; y <= min(top + SIDE, Layout.down); y++) {
    for (let x: u32 = 1; x <= Layout.across; x++, out += WORD)
      store<u16>(out, load<u16>(Layout.overview + Tile.index(x, y) * WORD));
  }
  return Layout.across * WORD;
}

/** Writes 16 rows from row `top` down: a u16 for each cell, its melt hour. */
export function unpackTimes(top: u32): usize {
  const pitch = (Layout.across | 1) * SIDE * 2;
  memory.fill(BINARY, 0, 256);
  for (let x: u32 = 0; x < Layout.across; x++) {
    const planes = Times.start + Tile.index(x + 1, top / SIDE + 1) * PLANE;
    const out = Layout.window + x * SIDE * 2;
    unpackHalf(planes, out, 2 * pitch);
    unpackHalf(planes + ODD, out + pitch, 2 * pitch);
  }
  return pitch;
}

/**
 * Turns half a tile's 16 planes into hours, by a transposition in two parts. Swapping bits between
 * planes makes each byte half of a cell's hour, and four rounds of interleaving put the bytes in order.
 */
function unpackHalf(planes: usize, out: usize, pitch: usize): void {
  // A bit in binary is the sum of that bit and all above it in Gray code. Bit b lies beside bit b + 8.
  let sum = i8x16.splat(0);
  for (let bit = Times.bits; bit-- > 0; ) {
    sum = v128.xor(sum, v128.load(planes + bit * Times.step()));
    v128.store(BINARY + (bit % 8) * 32 + (bit / 8) * 16, sum);
  }
  for (let at: usize = 0; at < 32; at += 16) Weave.swapBits(at);
  for (let from = SWAPPED, at = HALFWAY; from < SWAPPED + 64; from += 16, at += 64) {
    const a = v128.load(from);
    const b = v128.load(from, 64);
    const c = v128.load(from, 128);
    const d = v128.load(from, 192);
    v128.store(at, Weave.low(Weave.low(a, c), Weave.low(b, d)));
    v128.store(at, Weave.high(Weave.low(a, c), Weave.low(b, d)), 16);
    v128.store(at, Weave.low(Weave.high(a, c), Weave.high(b, d)), 32);
    v128.store(at, Weave.high(Weave.high(a, c), Weave.high(b, d)), 48);
  }
  for (let at = HALFWAY; at < HALFWAY + 64; at += 16) {
    const a = v128.load(at);
    const b = v128.load(at, 64);
    const c = v128.load(at, 128);
    const d = v128.load(at, 192);
    Weave.storeRow(out, Weave.low(a, c), Weave.low(b, d));
    Weave.storeRow(out + pitch, Weave.high(a, c), Weave.high(b, d));
    out += 2 * pitch;
  }
}

class Weave {
  @inline static low(a: v128, b: v128): v128 {
    return i8x16.shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
  }

  @inline static high(a: v128, b: v128): v128 {
    return i8x16.shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
  }

  @inline static storeRow(out: usize, a: v128, b: v128): void {
    v128.store(out, Weave.low(a, b));
    v128.store(out, Weave.high(a, b), 16);
  }

  /** Transposes the bits of every other plane, from the one at offset `at`, as squares of 8 × 8. */
  @inline static swapBits(at: usize): void {
    for (let i = at; i < at + 128; i += 32) Weave.swap(BINARY + i, SWAPPED + i, 4, 0x0f);
    for (let i = SWAPPED + at; i < SWAPPED + 256; i += 128) {
      Weave.swap(i, i, 2, 0x33);
      Weave.swap(i + 32, i + 32, 2, 0x33);
      Weave.swap(i, i, 1, 0x55);
      Weave.swap(i + 64, i + 64, 1, 0x55);
    }
  }

  /** Trades the bits outside `low` of one plane for those within it of the plane `distance` bits on. */
  @inline static swap(from: usize, to: usize, distance: i32, low: i8): void {
    const a = v128.load(from);
    const b = v128.load(from + 32 * distance);
    const differing = v128.and(v128.xor(i16x8.shr_u(a, distance), b), i8x16.splat(low));
    v128.store(to, v128.xor(a, i16x8.shl(differing, distance)));
    v128.store(to + 32 * distance, v128.xor(b, differing));
  }
}
