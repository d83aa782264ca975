// The checksum of a PNG's pixels. src/png/adler32.ts gives the same with no WebAssembly.

import { Layout, SIDE } from "./tiles";

const MODULUS: u64 = 65521;

function sumOfLanes(lanes: v128): u64 {
  const pairs = i64x2.add(i64x2.extend_low_i32x4_u(lanes), i64x2.extend_high_i32x4_u(lanes));
  return i64x2.extract_lane(pairs, 0) + i64x2.extract_lane(pairs, 1);
}

/**
 * Goes on from the sum `before`, over `count` bytes at the start of the window: at most 2^15, or a lane could overflow.
 * `low` sums the bytes, and `high` sums the values that `low` takes.
 */
export function adler32(count: u32, before: u32): u32 {
  // A byte counts in `high` once for each byte from it to the end of its vector, and 16 times for each later vector.
  // V8 would build a constant again in each pass, so the weights are made from an argument.
  let bytes = i32x4.splat(count >> 31);
  const firstWeights = v128.or(bytes, i16x8(16, 15, 14, 13, 12, 11, 10, 9));
  const lastWeights = v128.or(bytes, i16x8(8, 7, 6, 5, 4, 3, 2, 1));
  const ones = v128.or(bytes, i16x8.splat(1));
  let earlier = bytes;
  let weighted = bytes;
  const whole = count - (count % SIDE);
  for (let at = Layout.window, end = at + whole; at < end; at += SIDE) {
    const first = v128.load8x8_u(at);
    const last = v128.load8x8_u(at, 8);
    earlier = i32x4.add(earlier, bytes);
    bytes = i32x4.add(bytes, i32x4.dot_i16x8_s(i16x8.add(first, last), ones));
    weighted = i32x4.add(weighted, i32x4.dot_i16x8_s(first, firstWeights));
    weighted = i32x4.add(weighted, i32x4.dot_i16x8_s(last, lastWeights));
  }
  let low: u64 = before & 0xffff;
  let high: u64 = (before >>> 16) + low * whole + SIDE * sumOfLanes(earlier) + sumOfLanes(weighted);
  low += sumOfLanes(bytes);
  for (let at = whole; at < count; at++) {
    low += load<u8>(Layout.window + at);
    high += low;
  }
  return <u32>(((high % MODULUS) << 16) | (low % MODULUS));
}
