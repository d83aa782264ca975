// Puts the awake list in memory order, so that a tile's neighbours are in the cache when it is visited.

import { claimZeroed } from "./arena";
import { ENTRY, Lists } from "./lists";
import { Layout, TILE } from "./tiles";

/** Sorting is for the sake of the cache, and this many tiles fill only 4 KiB of it. So short a list is left alone. */
const FEW_TILES: u32 = 64;
/**
 * Gathering reads a word of marks for every 32 tiles in memory, however few are awake. A sort therefore needs one awake
 * tile for every 2048, so that it reads at most 64 words for each. That keeps the work linear.
 */
const MOST_TILES_PER_AWAKE: u32 = 2048;

export class Marks {
  /** A bit for each tile, all clear between sorts. */
  static start: usize = 0;
  static end: usize = 0;
}

export function placeMarks(): void {
  const bytes = (Layout.count / 32 + 1) * ENTRY;
  Marks.start = claimZeroed(bytes);
  Marks.end = Marks.start + bytes;
}

export function worthSorting(): bool {
  return (Lists.awakeEnd - Lists.awake) / ENTRY > FEW_TILES + Layout.count / MOST_TILES_PER_AWAKE;
}

export function mark(from: usize, to: usize): void {
  for (let entry = from; entry < to; entry += ENTRY) {
    const index = (load<usize>(entry) - Layout.tiles) / TILE;
    const byte = Marks.start + index / 8;
    store<u8>(byte, <u32>load<u8>(byte) | (1 << (index % 8)));
  }
}

/** Lists the marked tiles of a stretch of marks, and clears them. */
export function gather(from: usize, to: usize): void {
  let awake = Lists.awakeEnd;
  for (let word = from; word < to; word += ENTRY) {
    let bits = load<u32>(word);
    if (bits === 0) continue;
    store<u32>(word, 0);
    const first = Layout.tiles + (word - Marks.start) * 8 * TILE;
    for (; bits; bits &= bits - 1) awake = Lists.append(awake, first + ctz(bits) * TILE, 1);
  }
  Lists.awakeEnd = awake;
}
