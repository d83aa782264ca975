// Compares a picture's row with the one above it. src/image/changes.ts gives the same with no WebAssembly.

import { Layout, SIDE } from "./tiles";

/**
 * The window has `count` vectors of a row at its start, and those of the row above at `above`. Numbering them from
 * `first`, this lists the ones that differ, in 16 bits each at the start of the window. Returns how many there are.
 */
export function findChanges(count: u32, above: u32, first: u32): u32 {
  let found: u32 = 0;
  for (let i: u32 = 0; i < count; i++) {
    const at = Layout.window + i * SIDE;
    if (v128.any_true(v128.xor(v128.load(at), v128.load(at + above))))
      store<u16>(Layout.window + 2 * found++, first + i);
  }
  return found;
}
