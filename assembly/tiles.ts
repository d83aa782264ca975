// The tile, and where everything lives in linear memory.
//
// A plane holds one bit for each cell of a 16×16 tile, in two vectors. A row is a 16-bit lane,
// with the westmost cell in bit 0. Rows 0, 2, … 14 are in the even vector, and 1, 3, … 15 in the odd.
//
//   window     cells on their way in or out                        by width
//   strip      the 16 rows being packed, as a row of planes        by width
//   sealed     plane of the air that is not outside yet            32 bytes a tile
//   tiles      plane of outside air, then plane of quiet cells     64, one cache line
//   flags      see flags.ts                                        1
//   lists      awake, growing and spreading tiles                  4 each
//   masks      plane of the cells melting now, by awake entry      32
//   marks      for sorting the awake list                          1 bit
//   melted     cells melted in each hour                           by width and height
//   overview   the last hour in which cheese melted, if wanted     2
//   times      a note, and a plane for each bit of the hour        8, and 32 a bit
//
// That is 141 bytes a tile without those two, or 0.55 a cell. Only `sealed` is needed while rows
// arrive, so the rest is placed once the height is known.
//
// Tiles are stored in bands eight tall, column by column: 8×8 tiles share a page, which spares
// the TLB on diagonal fronts. A ring of all-outside tiles around the grid removes bounds checks.
//
// A tile is named by its address in `tiles`. Its place in another region is that address, shifted
// to the region's scale, plus a bias: the region's start less the shifted start of `tiles`. A bias
// may be below zero. It then wraps, and adding it wraps back.

import { alignTo, claimZeroed, exhausted } from "./arena";
import { EAST, NORTH, WEST } from "./flags";

export const SIDE: u32 = 16;
/** Bytes in an hour. */
export const WORD: usize = 2;
export const ODD: usize = 16;
export const PLANE: usize = 32;
export const TILE: usize = 64;
/** Offset in a tile of its plane of outside air. */
export const OUTSIDE: usize = 0;
/**
 * Offset in a tile of its quiet plane. A cell is quiet if its being outside air leaves nothing to do:
 *   - one that is not outside yet touches no sealed air and faces no sleeping tile;
 *   - one that is outside has been announced, or never needed to be: its neighbours know of it.
 * Every other cell is watched. So `outside & ~quiet` is the work that a tile still owes. Watching
 * too many cells only costs time, so the plane starts as zeros.
 */
export const QUIET: usize = PLANE;
/** Shifts from a tile's address to the scale of a region with a plane, a word or a byte for each tile. */
export const TO_PLANES: usize = 1;
export const TO_WORDS: usize = 5;
export const TO_BYTES: usize = 6;
export const BAND: u32 = 8;
/** From a tile to the one east of it. */
export const COLUMN: usize = BAND * TILE;
export const SEALED_COLUMN: usize = BAND * PLANE;

/** For each row of a band, at that row's offset in a column: the steps north and south. */
const STEPS: usize = memory.data(<i32>COLUMN);

export class Layout {
  static width: u32 = 0;
  static height: u32 = 0;
  /** Tiles across and down, without the ring. */
  static across: u32 = 0;
  static down: u32 = 0;
  /** Columns in a band: odd, so that bands do not share cache sets. */
  static columns: u32 = 0;
  /** Tiles in memory, with the ring and the unused ends of bands. */
  static count: u32 = 0;
  static window: usize = 0;
  static strip: usize = 0;
  static sealed: usize = 0;
  static tiles: usize = 0;
  static sealedBias: usize = 0;
  static flagsBias: usize = 0;
  /** 0 unless the overview is wanted. */
  static overview: usize = 0;
}

export class Tile {
  /** Position in memory order of the tile at (x, y). The ring is at 0, so the grid starts at 1. */
  @inline static index(x: u32, y: u32): usize {
    return ((y / BAND) * Layout.columns + x) * BAND + (y % BAND);
  }

  @inline static at(x: u32, y: u32): usize {
    return Layout.tiles + Tile.index(x, y) * TILE;
  }

  /** Offset in a plane of row `y` of the tile. */
  @inline static row(y: u32): usize {
    return (y & 1) * ODD + (y & 14);
  }

  @inline static north(tile: usize): usize {
    const north = tile + load<usize>(tile & (COLUMN - 1), STEPS);
    assert(north >= Layout.window && north < tile);
    return north;
  }

  @inline static south(tile: usize): usize {
    const south = tile + load<usize>(tile & (COLUMN - 1), STEPS + 4);
    assert(south < Layout.tiles + Layout.count * TILE);
    return south;
  }

  @inline static beyond(tile: usize, side: u32): usize {
    if (side === WEST) return tile - COLUMN;
    if (side === EAST) return tile + COLUMN;
    return side === NORTH ? Tile.north(tile) : Tile.south(tile);
  }

  @inline static sealed(tile: usize): usize {
    return (tile >> TO_PLANES) + Layout.sealedBias;
  }

  @inline static raise(tile: usize, flag: u32): void {
    store<u8>(Tile.flags(tile), load<u8>(Tile.flags(tile)) | flag);
  }

  @inline static lower(tile: usize, flag: u32): void {
    store<u8>(Tile.flags(tile), load<u8>(Tile.flags(tile)) & ~flag);
  }

  @inline static flags(tile: usize): usize {
    return (tile >> TO_BYTES) + Layout.flagsBias;
  }
}

/** Extends `sealed` by whole bands until it holds tile row `y`. */
export function reachRow(y: u32): void {
  const band = Layout.columns * BAND;
  while (Layout.count <= (y / BAND) * band) {
    claimZeroed(band * PLANE);
    Layout.count += band;
  }
}

/** Places the tiles and their flags after the last row. */
export function placeTiles(): void {
  reachRow(Layout.down + 1);
  // Aligned to a column, the low bits of a tile's address give its row in the band, and index STEPS.
  alignTo(COLUMN);
  Layout.tiles = claimZeroed(Layout.count * TILE);
  Layout.sealedBias = Layout.sealed - (Layout.tiles >> TO_PLANES);
  Layout.flagsBias = claimZeroed(Layout.count) - (Layout.tiles >> TO_BYTES);
  if (exhausted) return;

  const nextBand = Layout.columns * COLUMN - (BAND - 1) * TILE;
  for (let row: u32 = 0; row < BAND; row++) {
    store<usize>(STEPS + row * TILE, 0 - (row === 0 ? nextBand : TILE));
    store<usize>(STEPS + row * TILE, row === BAND - 1 ? nextBand : TILE, 4);
  }
}
