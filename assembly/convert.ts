// Cells from wider values, in place: the values lie at the start of the window, and so do their cells.
// Each function goes 16 cells at a step, so it reads and writes a little past the last.

import { Bits } from "./bits";
import { Layout, SIDE } from "./tiles";

class Convert {
  /** Sixteen 32-bit lanes as bytes. Narrowing saturates, so only zero becomes zero, and a sign is kept. */
  @inline static narrow(a: v128, b: v128, c: v128, d: v128): v128 {
    return i8x16.narrow_i16x8_s(i16x8.narrow_i32x4_s(a, b), i16x8.narrow_i32x4_s(c, d));
  }

  /** For the floats of a vector: 0 for zero, a positive lane for a whole number above that, and all ones for the rest. */
  @inline static whole(size: u32, values: v128): v128 {
    const zero = i8x16.splat(0);
    if (size === 8) {
      return v128.or(i32x4.shr_u(f64x2.ne(values, zero), 31), f64x2.ne(values, f64x2.abs(f64x2.trunc(values))));
    }
    if (size === 4) {
      return v128.or(i32x4.shr_u(f32x4.ne(values, zero), 31), f32x4.ne(values, f32x4.abs(f32x4.trunc(values))));
    }
    // Wasm has no floats of 16 bits, so only 0 and 1 are known.
    return v128.xor(i16x8.ne(values, zero), i16x8.shl(i16x8.eq(values, i16x8.splat(0x3c00)), 1));
  }

  @inline static load(size: u32, isFloat: bool, at: usize): v128 {
    return isFloat ? Convert.whole(size, v128.load(at)) : v128.load(at);
  }

  /** Four numbers of 4 or 8 bytes. One of 8 keeps its top half, and a bit that stands for the rest. */
  @inline static four(size: u32, isFloat: bool, at: usize): v128 {
    const a = Convert.load(size, isFloat, at);
    if (size === 4) return a;
    const b = Convert.load(size, isFloat, at + 16);
    const high = v128.shuffle<u32>(a, b, 1, 3, 5, 7);
    return isFloat
      ? high
      : v128.or(high, i32x4.shr_u(i32x4.ne(v128.shuffle<u32>(a, b, 0, 2, 4, 6), i8x16.splat(0)), 31));
  }

  @inline static sixteen(size: u32, isFloat: bool, at: usize): v128 {
    if (size === 1) return v128.load(at);
    if (size === 2) return i8x16.narrow_i16x8_s(Convert.load(size, isFloat, at), Convert.load(size, isFloat, at + 16));
    const a = Convert.four(size, isFloat, at);
    const b = Convert.four(size, isFloat, at + 4 * size);
    return Convert.narrow(
      a,
      b,
      Convert.four(size, isFloat, at + 8 * size),
      Convert.four(size, isFloat, at + 12 * size),
    );
  }

  @inline static numbers(size: u32, isFloat: bool, count: u32): bool {
    let signs = i8x16.splat(0);
    let from = Layout.window;
    for (let to = from, end = from + count; to < end; to += SIDE, from += SIDE * size) {
      const cells = Convert.sixteen(size, isFloat, from);
      signs = v128.or(signs, cells);
      v128.store(to, cells);
    }
    return i8x16.bitmask(signs) === 0;
  }

  /** For four pixels, all ones where `(white - weighted colours) * alpha` is above `limit`. */
  @inline static dark(at: usize, redBlue: v128, green: v128, white: v128, limit: v128): v128 {
    const pixels = v128.load(at);
    const evenBytes = i16x8.shr_u(i16x8.shl(pixels, 8), 8);
    const colours = i32x4.add(i32x4.dot_i16x8_s(evenBytes, redBlue), i32x4.dot_i16x8_s(i16x8.shr_u(pixels, 8), green));
    return i32x4.gt_s(i32x4.mul(i32x4.sub(white, colours), i32x4.shr_u(pixels, 24)), limit);
  }

  /** For four pixels, all ones where the alpha is above `faint`, and some colour is past `near` from the background's. */
  @inline static distant(at: usize, background: v128, near: v128, limit: v128, faint: v128): v128 {
    const pixels = v128.load(at);
    const distance = v128.or(i8x16.sub_sat_u(pixels, background), i8x16.sub_sat_u(background, pixels));
    return v128.and(i32x4.gt_s(i8x16.sub_sat_u(distance, near), limit), i32x4.gt_s(i32x4.shr_u(pixels, 24), faint));
  }
}

/**
 * Converts `count` little-endian numbers of `size` bytes. Air becomes 0, and cheese any other byte.
 * Returns false if an integer has its sign bit set, or a float may not be a whole number from 0 up.
 */
export function convertNumbers(count: u32, size: u32, isFloat: bool): bool {
  // What an earlier call left past the end must not count.
  memory.fill(Layout.window + count * size, 0, SIDE * size);
  if (size === 1) return Convert.numbers(1, false, count);
  if (size === 2) return isFloat ? Convert.numbers(2, true, count) : Convert.numbers(2, false, count);
  if (size === 4) return isFloat ? Convert.numbers(4, true, count) : Convert.numbers(4, false, count);
  return isFloat ? Convert.numbers(8, true, count) : Convert.numbers(8, false, count);
}

/** Widens `count` pixels of 2 or 3 bytes to RGBA: grey and alpha, or red, green and blue. The last go first. */
export function widenPixels(count: u32, channels: u32): void {
  // For each byte of four RGBA pixels, the sample that it comes from.
  const fromGrey = i8x16(0, 0, 0, 1, 2, 2, 2, 3, 4, 4, 4, 5, 6, 6, 6, 7);
  const fromRgb = i8x16(0, 1, 2, 0, 3, 4, 5, 0, 6, 7, 8, 0, 9, 10, 11, 0);
  const order = channels === 2 ? fromGrey : fromRgb;
  const opaque = i32x4.splat(channels === 2 ? 0 : 0xff000000);
  for (let four = (count + 3) / 4; four-- > 0; ) {
    const samples = v128.load(Layout.window + four * 4 * channels);
    v128.store(Layout.window + four * 16, v128.or(i8x16.swizzle(samples, order), opaque));
  }
}

/** Converts `count` RGBA pixels to 1 where their darkness, as src/image/rule.ts has it, is `least` or more. */
export function convertDark(count: u32, least: i32, invert: bool): void {
  const limit = i32x4.splat(least - 1);
  // V8 would build a constant again in each pass, so these are made from an argument.
  const zero = i32x4.splat(count >> 31);
  const redBlue = v128.or(zero, i32x4.splat((114 << 16) | 299));
  const green = v128.or(zero, i32x4.splat(587));
  const white = v128.or(zero, i32x4.splat(255_000));
  const flip = i8x16.splat(invert ? -1 : 0);
  let from = Layout.window;
  for (let to = from, end = from + count; to < end; to += SIDE, from += SIDE * 4) {
    const a = Convert.dark(from, redBlue, green, white, limit);
    const b = Convert.dark(from + 16, redBlue, green, white, limit);
    const c = Convert.dark(from + 32, redBlue, green, white, limit);
    const d = Convert.dark(from + 48, redBlue, green, white, limit);
    v128.store(to, i8x16.neg(v128.xor(Convert.narrow(a, b, c, d), flip)));
  }
}

/** Converts `count` RGBA pixels to 1 where they have that much alpha, and a colour `least` or more from the background's. */
export function convertDistant(count: u32, background: u32, least: i32, alpha: i32, invert: bool): void {
  const backgrounds = i32x4.splat(background);
  // No alpha is past 255 from the background's. With a `least` of 0, every pixel is far enough.
  const near = i32x4.splat(0xff000000 | (max(0, least - 1) * 0x010101));
  const limit = i32x4.splat(least > 0 ? 0 : -1);
  const faint = i32x4.splat(alpha - 1);
  const flip = i8x16.splat(invert ? -1 : 0);
  let from = Layout.window;
  for (let to = from, end = from + count; to < end; to += SIDE, from += SIDE * 4) {
    const a = Convert.distant(from, backgrounds, near, limit, faint);
    const b = Convert.distant(from + 16, backgrounds, near, limit, faint);
    const c = Convert.distant(from + 32, backgrounds, near, limit, faint);
    const d = Convert.distant(from + 48, backgrounds, near, limit, faint);
    v128.store(to, i8x16.neg(v128.xor(Convert.narrow(a, b, c, d), flip)));
  }
}

/** Converts `count` bytes to 1 or 0, by a table at `table` in the window that has a cell for each of their 256 values. */
export function convertBytes(count: u32, table: u32): void {
  // The table is packed to a bit for each value, so that two swizzles can search it.
  const bits = Layout.window + table;
  for (let i: usize = 0; i < 16; i++) store<u16>(bits + 2 * i, ~Bits.air(v128.load(bits + 16 * i)));
  const lowHalf = v128.load(bits);
  const highHalf = v128.load(bits, 16);
  const powers = i8x16(1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0, 0);
  for (let at = Layout.window, end = at + count; at < end; at += SIDE) {
    const values = v128.load(at);
    const index = i8x16.shr_u(values, 3);
    // A swizzle gives 0 for an index past its 16 lanes.
    const eight = v128.or(i8x16.swizzle(lowHalf, index), i8x16.swizzle(highHalf, v128.xor(index, i8x16.splat(16))));
    const bit = v128.and(eight, i8x16.swizzle(powers, v128.and(values, i8x16.splat(7))));
    v128.store(at, i8x16.min_u(bit, i8x16.splat(1)));
  }
}
