// Vector steps shared by the flood and the melt.

import { ODD, SEALED_COLUMN } from "./tiles";

export class Bits {
  /** For each cell, the bit of its western neighbour, if that is in the same tile. */
  @inline static west(rows: v128): v128 {
    return i16x8.add(rows, rows);
  }

  @inline static east(rows: v128): v128 {
    return i16x8.shr_u(rows, 1);
  }

  /** For the westmost cells, the facing bits of the same rows in the tile to the west. */
  @inline static fromWest(beyond: v128): v128 {
    return i16x8.shr_u(beyond, 15);
  }

  @inline static fromEast(beyond: v128): v128 {
    return i16x8.shl(beyond, 15);
  }

  /** Northern neighbours of the even rows, from the odd rows here and in the tile to the north. */
  @inline static north(odd: v128, beyond: v128): v128 {
    return v128.shuffle<u16>(beyond, odd, 7, 8, 9, 10, 11, 12, 13, 14);
  }

  /** Southern neighbours of the odd rows, from the even rows here and in the tile to the south. */
  @inline static south(even: v128, beyond: v128): v128 {
    return v128.shuffle<u16>(even, beyond, 1, 2, 3, 4, 5, 6, 7, 8);
  }

  /** Even rows of the edge cells that face sealed air in the tiles around the sealed `plane`. */
  @inline static evenFacing(plane: usize, north: usize): v128 {
    return v128.or(Bits.beside(plane), Bits.north(i8x16.splat(0), v128.load(north, ODD)));
  }

  @inline static oddFacing(plane: usize, south: usize): v128 {
    return v128.or(Bits.beside(plane + ODD), Bits.south(i8x16.splat(0), v128.load(south)));
  }

  @inline static beside(half: usize): v128 {
    return v128.or(Bits.fromWest(v128.load(half - SEALED_COLUMN)), Bits.fromEast(v128.load(half + SEALED_COLUMN)));
  }

  @inline static anyOf(a: v128, b: v128, c: v128, d: v128): v128 {
    return v128.or(v128.or(a, b), v128.or(c, d));
  }

  @inline static twoOf(a: v128, b: v128, c: v128, d: v128): v128 {
    const pair = v128.or(v128.and(a, b), v128.and(c, d));
    return v128.or(pair, v128.and(v128.or(a, b), v128.or(c, d)));
  }

  /** 1 if any bit is set, else 0. V8 makes shorter code of this than of `any_true` as a number. */
  @inline static any(bits: v128): u32 {
    return (<u32>Bits.air(bits) - 0xffff) >> 31;
  }

  /** A bit for each of 16 bytes, 1 where it is zero. */
  @inline static air(cells: v128): i32 {
    return i8x16.bitmask(i8x16.eq(cells, i8x16.splat(0)));
  }

  /** A byte for each cell of the plane's row at `row`, 1 where its bit is set. */
  @inline static cells(row: usize): v128 {
    const byteOfCell = i8x16(0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1);
    const bitOfCell = i8x16(1, 2, 4, 8, 16, 32, 64, -128, 1, 2, 4, 8, 16, 32, 64, -128);
    return i8x16.min_u(v128.and(i8x16.swizzle(v128.load16_splat(row), byteOfCell), bitOfCell), i8x16.splat(1));
  }

  /** The number of cells set in the plane at `plane`. */
  @inline static count(plane: usize): u32 {
    const even = popcnt(load<u64>(plane)) + popcnt(load<u64>(plane, 8));
    return <u32>(even + popcnt(load<u64>(plane, 16)) + popcnt(load<u64>(plane, 24)));
  }
}
