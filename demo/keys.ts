// What each pixel of the board shows, as a key into a palette. A pixel that covers many cells takes their greatest
// key, so it shows cheese for as long as any of them has some.

import type { PackedGrid } from "cheese-melt";
import { bitAt, byteAt } from "./brush.js";
import { clamp, type Point } from "./camera.js";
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

/** Cells or blocks. `raise` lifts each of `greatest`, from `left` up to `right`, to the key that row `y` has there. */
interface Squares {
  width: number;
  height: number;
  raise(greatest: Uint32Array, y: number, left: number, right: number): void;
}

/** `edited` is given if it holds strokes that have not been melted. */
function cellsOf({ grid: { width, height, data }, outsideAt }: Melted, edited?: PackedGrid): Squares {
  const raise: Squares["raise"] = (greatest, y, left, right) => {
    for (let x = left, cell = y * width + left; x < right; x++, cell++) {
      let key = outsideAt[cell] + data[cell] * CHEESE;
      if (edited && bitAt(edited, x, y) !== data[cell]) key = data[cell] ? 0 : NEW_CHEESE;
      if (key > greatest[x]) greatest[x] = key;
    }
  };
  return { width, height, raise };
}

function inBlocks({ width, height }: { width: number; height: number }): { width: number; height: number } {
  return { width: Math.ceil(width / BLOCK), height: Math.ceil(height / BLOCK) };
}

function blocksOf(grid: PackedGrid, keys: Uint32Array): Squares {
  const { width, height } = inBlocks(grid);
  const raise: Squares["raise"] = (greatest, y, left, right) => {
    for (let x = left; x < right; x++) greatest[x] = Math.max(greatest[x], keys[y * width + x]);
  };
  return { width, height, raise };
}

/** For each pixel along an axis, and one more, the first square that it covers. Past the squares, that is `count`. */
function firstSquares(pixels: number, corner: number, scale: number, count: number): Int32Array {
  return Int32Array.from({ length: pixels + 1 }, (_, pixel) => clamp(Math.floor((pixel - corner) / scale), 0, count));
}

/** Gives each pixel the greatest key of the squares that it covers. */
function keysIn({ width, height, corner, scale }: View, squares: Squares): Uint32Array {
  const keys = new Uint32Array(width * height).fill(BEYOND_GRID);
  const columns = firstSquares(width, corner.x, scale.x, squares.width);
  const rows = firstSquares(height, corner.y, scale.y, squares.height);
  const [left, right] = [columns[0], Math.min(columns[width] + 1, squares.width)];
  const greatest = new Uint32Array(squares.width);
  for (let y = Math.max(0, corner.y); y < height && rows[y] < squares.height; y++) {
    greatest.fill(0, left, right);
    for (let row = rows[y]; row < Math.max(rows[y] + 1, rows[y + 1]); row++) squares.raise(greatest, row, left, right);
    for (let x = Math.max(0, corner.x); x < width && columns[x] < squares.width; x++) {
      let key = greatest[columns[x]];
      for (let column = columns[x] + 1; column < columns[x + 1]; column++) key = Math.max(key, greatest[column]);
      keys[y * width + x] = key;
    }
  }
  return keys;
}

/** The grid as seen with a pixel for each block. */
export function blockKeys(melted: Melted): Uint32Array {
  const view = { ...inBlocks(melted.grid), corner: { x: 0, y: 0 }, scale: { x: 1 / BLOCK, y: 1 / BLOCK } };
  return keysIn(view, cellsOf(melted));
}

/** The scene's block keys, with those worked out again in which `edited` differs from the grid that was melted. */
function editedBlockKeys(scene: Scene, original: PackedGrid, edited: PackedGrid): Uint32Array {
  const [keys, cells, blocks] = [scene.blockKeys.slice(), cellsOf(scene, edited), inBlocks(edited)];
  const rowBytes = byteAt(edited, 0, 1);
  const [differences, greatest] = [new Uint8Array(rowBytes), new Uint32Array(cells.width)];
  for (let y = 0; y < blocks.height; y++) {
    const [top, bottom] = [y * BLOCK, Math.min((y + 1) * BLOCK, cells.height)];
    differences.fill(0);
    greatest.fill(0);
    for (let row = top; row < bottom; row++) {
      for (let i = 0, at = row * rowBytes; i < rowBytes; i++, at++)
        differences[i] |= edited.bits[at] ^ original.bits[at];
    }
    for (let x = 0; x < blocks.width; x++) {
      if (!differences[byteAt(edited, x * BLOCK, 0)]) continue;
      const [left, right] = [x * BLOCK, Math.min((x + 1) * BLOCK, cells.width)];
      for (let row = top; row < bottom; row++) cells.raise(greatest, row, left, right);
      let key = 0;
      for (let column = left; column < right; column++) key = Math.max(key, greatest[column]);
      keys[y * blocks.width + x] = key;
    }
  }
  return keys;
}

/** `original` is the grid that the scene was melted from, and `cells` is that or an edited copy. */
export function pixelKeys(view: View, scene: Scene, original: PackedGrid, cells: PackedGrid): Uint32Array {
  const edited = cells === original ? undefined : cells;
  const scale = { x: view.scale.x * BLOCK, y: view.scale.y * BLOCK };
  if (Math.max(scale.x, scale.y) > 1) return keysIn(view, cellsOf(scene, edited));
  const keys = edited ? editedBlockKeys(scene, original, edited) : scene.blockKeys;
  return keysIn({ ...view, scale }, blocksOf(cells, keys));
}
