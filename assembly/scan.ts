// Clean rows of text: single digits, with one and the same byte between them or nothing at all.

import { airBits, keepRow, nextRow } from "./pack";
import { Layout, PLANE, SIDE } from "./tiles";

const ZERO: u8 = 0x30;

/**
 * Packs the row in the window, from its first digit to its last, if it is clean.
 * `separator` is 0 for unspaced digits. Returns whether the row was kept.
 */
export function scanRow(separator: u32): bool {
  const clean = separator === 0 ? scanUnspaced() : scanSeparated(<u8>separator);
  if (clean) keepRow();
  return clean;
}

function scanUnspaced(): bool {
  const zeros = i8x16.splat(ZERO);
  const end = Layout.window + Layout.width;
  v128.store(end, zeros);
  let seen = i8x16.splat(0);
  let out = nextRow();
  for (let text = Layout.window; text < end; text += SIDE) {
    const cells = v128.xor(v128.load(text), zeros);
    seen = v128.or(seen, cells);
    store<u16>(out, airBits(cells));
    out += PLANE;
  }
  return !v128.any_true(v128.andnot(seen, i8x16.splat(1)));
}

function scanSeparated(separator: u8): bool {
  // Each 16-bit lane is a digit and its separator, so it differs from this in bit 0 at most.
  const zeros = i16x8.splat(((<i16>separator) << 8) | ZERO);
  const end = Layout.window + 2 * Layout.width;
  store<u8>(end - 1, separator);
  v128.store(end, zeros);
  v128.store(end, zeros, 16);
  let seen = i8x16.splat(0);
  let out = nextRow();
  for (let text = Layout.window; text < end; text += 2 * SIDE) {
    const west = v128.xor(v128.load(text), zeros);
    const east = v128.xor(v128.load(text, 16), zeros);
    seen = v128.or(seen, v128.or(west, east));
    store<u16>(out, airBits(i8x16.narrow_i16x8_u(west, east)));
    out += PLANE;
  }
  return !v128.any_true(v128.andnot(seen, i16x8.splat(1)));
}
