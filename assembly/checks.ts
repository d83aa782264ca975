// For the checked build, which only tests use. The release build drops all of this, and every `assert`.

import { ENTRY, Lists } from "./lists";
import { Marks } from "./order";
import { Layout, PLANE } from "./tiles";

/** Work done since the instance was made, so that tests can bound it with no clock. */
export let visits: usize = 0;

export function countVisits(entries: usize): void {
  visits += entries;
}

/** Cells of text that the kernel has matched, and the steps that it took over them. */
export let matched: usize = 0;
export let matchSteps: usize = 0;

export function countMatch(cells: usize): void {
  matched += cells;
  matchSteps++;
}

/** Holds each list to the bound that lists.ts gives, and its region to that bound. */
export function checkLists(): void {
  const tiles = Layout.across * Layout.down;
  checkList(Lists.awake, Lists.awakeEnd, tiles, Lists.growing);
  checkList(Lists.growing, Lists.growingEnd, tiles, Lists.spreading);
  checkList(Lists.spreading, Lists.spreadingEnd, max(tiles, 2 * (Layout.across + Layout.down)), Lists.masks);
  assert(Lists.masks + tiles * PLANE <= Marks.start);
}

function checkList(start: usize, end: usize, most: u32, nextRegion: usize): void {
  assert(end <= start + most * ENTRY);
  assert(start + (most + 1) * ENTRY <= nextRegion);
}
