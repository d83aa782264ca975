// Melt hours out: from a plane for each bit to a u16 for each cell, a tile at a time.

import { Layout, ODD, PLANE, SIDE, Tile, WORD } from "./tiles";
import { BASE, NO_PLANE, Times, USED } from "./times";

const VECTOR: usize = 16;
/** The eight planes of a byte of the hour. Three rounds turn them into that byte for each cell, row by row. */
const EIGHT: usize = 8 * PLANE;
const BINARY: usize = memory.data(2 * <i32>EIGHT, 64);
const BETWEEN: usize = memory.data(2 * <i32>EIGHT, 64);
const LOW_BYTES: usize = memory.data(<i32>EIGHT, 64);
const HIGH_BYTES: usize = memory.data(<i32>EIGHT, 64);
const ZEROS: usize = memory.data(<i32>EIGHT, 64);

class Weave {
  @inline static low(a: v128, b: v128): v128 {
    return i8x16.shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
  }

  @inline static high(a: v128, b: v128): v128 {
    return i8x16.shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
  }

  /**
   * Pairs a vector with the one four planes further on. It trades its bits outside `kept` for the other's within it, which
   * is a third of an 8×8 transposition of bits. Interleaving their bytes brings the next round's pairs four planes apart.
   */
  @inline static pair(from: usize, to: usize, distance: i32, kept: v128): void {
    const a = v128.load(from);
    const b = v128.load(from, 4 * PLANE);
    const differing = v128.and(v128.xor(i16x8.shr_u(a, distance), b), kept);
    const first = v128.xor(a, i16x8.shl(differing, distance));
    const second = v128.xor(b, differing);
    v128.store(to, Weave.low(first, second));
    v128.store(to, Weave.high(first, second), PLANE);
  }

  @inline static round(from: usize, to: usize, distance: i32, kept: v128): void {
    for (let at: usize = 0; at < 4 * PLANE; at += PLANE) {
      Weave.pair(from + at, to + 2 * at, distance, kept);
      Weave.pair(from + at + ODD, to + 2 * at + ODD, distance, kept);
    }
  }

  /** The hours of cheese, from how they differ from the base. Air differs in nothing, and stays 0. */
  @inline static hours(differences: v128, base: v128): v128 {
    return v128.xor(differences, v128.andnot(base, i16x8.eq(differences, i16x8.splat(0))));
  }
}

function transpose(from: usize, to: usize): void {
  // V8 would build a constant anew at each use, so these are made from an argument, which is aligned.
  const zero = <i32>from & 1;
  Weave.round(from, BETWEEN, 4, i32x4.splat(zero | 0x0f0f0f0f));
  Weave.round(BETWEEN, BETWEEN + EIGHT, 2, i32x4.splat(zero | 0x33333333));
  Weave.round(BETWEEN + EIGHT, to, 1, i32x4.splat(zero | 0x55555555));
}

/** Writes 16 rows from row `top` down: a u16 for each cell, its melt hour. Returns their pitch, as unpack.ts does. */
export function unpackTimes(top: u32): usize {
  const pitch = (Layout.across | 1) * SIDE * WORD;
  for (let x: u32 = 0; x < Layout.across; x++) {
    const planes = Times.start + Tile.index(x + 1, top / SIDE + 1) * PLANE;
    unpackTile(planes, Times.note(Tile.at(x + 1, top / SIDE + 1)), Layout.window + x * SIDE * WORD, pitch);
  }
  return pitch;
}

function unpackTile(planes: usize, note: usize, out: usize, pitch: usize): void {
  const used = <u32>load<u16>(note, USED);
  // The hours of most tiles differ from their base only in the low byte.
  const isWide = used > 0xff;
  // A bit in binary is the sum of that bit and all above it in Gray code.
  let even = i8x16.splat(0);
  let odd = even;
  for (let bit: u32 = isWide ? 16 : 8; bit-- > 0; ) {
    const plane = select<usize>(planes + bit * Times.step(), NO_PLANE, (used >> bit) & 1);
    even = v128.xor(even, v128.load(plane));
    odd = v128.xor(odd, v128.load(plane, ODD));
    v128.store(BINARY + bit * PLANE, even);
    v128.store(BINARY + bit * PLANE, odd, ODD);
  }
  transpose(BINARY, LOW_BYTES);
  if (isWide) transpose(BINARY + EIGHT, HIGH_BYTES);
  const highBytes = isWide ? HIGH_BYTES : ZEROS;
  const base = v128.load16_splat(note, BASE);
  for (let row: usize = 0; row < EIGHT; row += VECTOR, out += pitch) {
    const low = v128.load(LOW_BYTES + row);
    const high = v128.load(highBytes + row);
    v128.store(out, Weave.hours(Weave.low(low, high), base));
    v128.store(out, Weave.hours(Weave.high(low, high), base), VECTOR);
  }
}
