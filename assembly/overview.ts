// The overview: for each tile, the last hour in which any of its cheese melted.

import { Bits } from "./bits";
import { ENTRY, Lists } from "./lists";
import { Layout, ODD, PLANE, TO_WORDS } from "./tiles";

/** Gives `hour` to each tile of a stretch of the awake list in which something melts. */
export function stamp(hour: u32, from: usize, to: usize): void {
  const overview = Layout.overview;
  const tiles = Layout.tiles;
  let mask = Lists.mask(from);
  for (let entry = from; entry < to; entry += ENTRY, mask += PLANE) {
    // With nothing melting, the hour goes to the ring's corner, which spares a branch.
    const melts = Bits.any(v128.or(v128.load(mask), v128.load(mask, ODD)));
    store<u16>(overview + ((load<usize>(entry) - tiles) >> TO_WORDS) * melts, hour);
  }
}
