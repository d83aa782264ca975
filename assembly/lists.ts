// The work lists, and why each fits:
//   awake      once a tile, guarded by AWAKE.
//   growing    once a tile: it is filled from `awake`, or under QUEUED, or from itself.
//   spreading  once a tile: a tile joins as it leaves `growing`, which is emptied first. At the start it holds the ring.
// The ring's corners are on none, which leaves room for `append` to write past the end.

import { alignTo, claim } from "./arena";
import { Layout, PLANE } from "./tiles";

export const ENTRY: usize = 4;

export class Lists {
  /** Tiles in which cheese may melt this hour. */
  static awake: usize = 0;
  static awakeEnd: usize = 0;
  /** Tiles whose outside air may have further to go within them. */
  static growing: usize = 0;
  static growingEnd: usize = 0;
  /** Tiles whose new outside air matters to a neighbour. */
  static spreading: usize = 0;
  static spreadingEnd: usize = 0;
  static masks: usize = 0;

  /** The plane of melting cells that goes with an entry of `awake`. */
  @inline static mask(entry: usize): usize {
    return Lists.masks + (entry - Lists.awake) * (PLANE / ENTRY);
  }

  /** Writes `tile` at `end` and keeps it if `keep` is 1, with no branch. Returns the new end. */
  @inline static append(end: usize, tile: usize, keep: u32): usize {
    store<usize>(end, tile);
    return end + keep * ENTRY;
  }
}

export function placeLists(): void {
  alignTo(PLANE);
  Lists.awake = Lists.awakeEnd = claim(Layout.count * ENTRY);
  Lists.growing = Lists.growingEnd = claim(Layout.count * ENTRY);
  Lists.spreading = Lists.spreadingEnd = claim(Layout.count * ENTRY);
  Lists.masks = claim(Layout.count * PLANE);
}
