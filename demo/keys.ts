// What each pixel of the board shows, as a key into a palette. A pixel that covers many cells takes their greatest
// key, so it shows cheese for as long as any of them has some.

import type { PackedGrid } from "cheese-melt";
import { bitAt, byteAt } from "./brush.js";
import type { Point } from "./camera.js";
import type { Scene } from "./messages.js";

/** A key is a cell's `outsideAt` hour, plus this if it starts as cheese. */
export const CHEESE = 0x10000;
export const BEYOND_GRID = 2 * CHEESE;
/** Cheese that has just been drawn, with an hour that never comes. */
const NEW_CHEESE = BEYOND_GRID - 1;
/** The side of a block of cells. A view from afar reads a key for each block, since the cells are too many. */
const BLOCK = 4;

type Melted = Pick<Scene, "grid" | "outsideAt">;

/** A canvas's size, where the grid's top left corner is on it, and its pixels for each cell. */
export interface View {
  width: number;
  height: number;
  corner: Point;
  scale: Point;
}

/** The greatest key of the cells from the first corner up to the second. `cells` may hold newer strokes than `melted`. */
function keyOfCells(melted: Melted, cells: PackedGrid, left: number, top: number, right: number, bottom: number) {
  const { width, height, data } = melted.grid;
  let greatest = 0;
  for (let y = top; y < Math.min(bottom, height); y++) {
    for (let x = left; x < Math.min(right, width); x++) {
      const bit = bitAt(cells, x, y);
      const key = bit === data[y * width + x] ? melted.outsideAt[y * width + x] + bit * CHEESE : bit * NEW_CHEESE;
      greatest = Math.max(greatest, key);
    }
  }
  return greatest;
}

function keyOfBlock(melted: Melted, cells: PackedGrid, x: number, y: number): number {
  return keyOfCells(melted, cells, x * BLOCK, y * BLOCK, (x + 1) * BLOCK, (y + 1) * BLOCK);
}

export function blockKeys(melted: Melted, cells: PackedGrid): Uint32Array {
  const [across, down] = [Math.ceil(cells.width / BLOCK), Math.ceil(cells.height / BLOCK)];
  const keys = new Uint32Array(across * down);
  for (let y = 0; y < down; y++) {
    for (let x = 0; x < across; x++) keys[y * across + x] = keyOfBlock(melted, cells, x, y);
  }
  return keys;
}

/** The scene's block keys, with those worked out again in which `cells` differs from the grid that was melted. */
function editedBlockKeys(scene: Scene, original: PackedGrid, cells: PackedGrid): Uint32Array {
  if (cells === original) return scene.blockKeys;
  const keys = scene.blockKeys.slice();
  const [across, rowBytes] = [Math.ceil(cells.width / BLOCK), byteAt(cells, 0, 1)];
  const edited = new Uint8Array(rowBytes);
  for (let y = 0; y * BLOCK < cells.height; y++) {
    edited.fill(0);
    for (let row = y * BLOCK; row < Math.min((y + 1) * BLOCK, cells.height); row++) {
      for (let i = 0, at = row * rowBytes; i < rowBytes; i++, at++) edited[i] |= cells.bits[at] ^ original.bits[at];
    }
    for (let x = 0; x < across; x++) {
      if (edited[(x * BLOCK) >> 3]) keys[y * across + x] = keyOfBlock(scene, cells, x, y);
    }
  }
  return keys;
}

/** Gives each pixel the key of the squares that it covers, which are cells or blocks, `side` cells wide. */
function keysOfSquares(
  { width, height, corner, scale }: View,
  grid: PackedGrid,
  side: number,
  keyOf: (left: number, top: number, right: number, bottom: number) => number,
): Uint32Array {
  const keys = new Uint32Array(width * height).fill(BEYOND_GRID);
  const columns = Int32Array.from({ length: width + 1 }, (_, x) => Math.floor((x - corner.x) / scale.x / side));
  const rows = Int32Array.from({ length: height + 1 }, (_, y) => Math.floor((y - corner.y) / scale.y / side));
  for (let y = Math.max(0, corner.y); y < height && rows[y] * side < grid.height; y++) {
    const bottom = Math.max(rows[y] + 1, rows[y + 1]);
    for (let x = Math.max(0, corner.x); x < width && columns[x] * side < grid.width; x++) {
      keys[y * width + x] = keyOf(columns[x], rows[y], Math.max(columns[x] + 1, columns[x + 1]), bottom);
    }
  }
  return keys;
}

/** `original` is the grid that the scene was melted from, and `cells` is that or an edited copy. */
export function pixelKeys(view: View, scene: Scene, original: PackedGrid, cells: PackedGrid): Uint32Array {
  if (Math.max(view.scale.x, view.scale.y) * BLOCK > 1)
    return keysOfSquares(view, cells, 1, (left, top, right, bottom) =>
      keyOfCells(scene, cells, left, top, right, bottom),
    );
  const blocks = editedBlockKeys(scene, original, cells);
  const [across, down] = [Math.ceil(cells.width / BLOCK), Math.ceil(cells.height / BLOCK)];
  return keysOfSquares(view, cells, BLOCK, (left, top, right, bottom) => {
    let greatest = 0;
    for (let y = top; y < Math.min(bottom, down); y++) {
      for (let x = left; x < Math.min(right, across); x++) greatest = Math.max(greatest, blocks[y * across + x]);
    }
    return greatest;
  });
}
