// Compares a picture's row with the one above it. src/image/changes.ts gives the same with no WebAssembly.

import { Layout, SIDE } from "./tiles";

/**
 * The window has `count` vectors of a row at its start, and those of the row above at `above`. Numbering them from
 * `first`, this lists the ones that differ, in 16 bits each at the start of the window. Returns how many there are.
 */
export function findChanges(count: u32, above: u32, first: u32): u32 {
  const list = Layout.window;
  let found: u32 = 0;
  for (let at = list, i = first, end = first + count; i < end; i++, at += SIDE) {
    const differs = v128.any_true(v128.xor(v128.load(at), v128.load(at + above)));
    // Every number is written, and the next overwrites one that is not wanted, so there is no branch.
    store<u16>(list + 2 * found, i);
    found += <u32>differs;
  }
  return found;
}
