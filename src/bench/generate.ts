// Test grids. Each row is computed from the seed alone, so the command can stream any size.

import { checkSize } from "../base/limits.js";
import { checkNames, checkOption, checkRange } from "../base/options.js";
import type { ComputedGrid, Grid } from "../base/types.js";
import { checkRow, viewOf } from "../grid/bits.js";
import { collect } from "../grid/collect.js";

export const DEFAULTS = { seed: 1, density: 0.5 };

/** The patterns that `generateGrid` and `computeGrid` can make. */
export type GridKind = "solid" | "noise" | "swiss" | "rings" | "comb" | "maze";

/** The size of a generated grid, its border of air included, and what varies its pattern. */
export interface GenerateOptions {
  width: number;
  height: number;
  /** For noise, swiss and maze: a whole number, 1 by default. */
  seed?: number | undefined;
  /** For noise: the share of cells that are cheese, 0.5 by default. */
  density?: number | undefined;
}

/** Fills row `y`, which is zeroed, and is neither the first nor the last. */
type Painter = (y: number, cells: Uint8Array, options: Record<keyof GenerateOptions, number>) => void;

function mix(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

function rowKey(seed: number, y: number): number {
  return mix((mix(seed) + y) | 0);
}

const DRAWS = 2 ** 30;
/** What each column adds to a row's key. */
const STRIDE = 0x9e3779b9 | 0;

/** A whole number below DRAWS that looks random, and depends only on the arguments. */
function draw(key: number, x: number): number {
  return mix((key + Math.imul(x, STRIDE)) | 0) >>> 2;
}

/** Sets each cell to whether its draw is below `bound`: four to a word, by sign bits, since noise defeats a branch. */
function fillNoise(cells: Uint8Array, key: number, bound: number): void {
  let x = 0;
  // On a short row, making a view costs more than it saves.
  if (cells.length >= 64) {
    const words = viewOf(cells);
    for (let at = key, last = cells.length - 4; x <= last; x += 4, at = (at + 4 * STRIDE) | 0) {
      const a = ((mix(at) >>> 2) - bound) >>> 31;
      const b = ((mix((at + STRIDE) | 0) >>> 2) - bound) >>> 31;
      const c = ((mix((at + 2 * STRIDE) | 0) >>> 2) - bound) >>> 31;
      const d = ((mix((at + 3 * STRIDE) | 0) >>> 2) - bound) >>> 31;
      words.setInt32(x, a | (b << 8) | (c << 16) | (d << 24), true);
    }
  }
  for (; x < cells.length; x++) cells[x] = +(draw(key, x) < bound);
}

function chance(key: number, x: number): number {
  return draw(key, x) / DRAWS;
}

/** Sets the cells that are within `reach` of `middle`. */
function fillAround(cells: Uint8Array, value: number, middle: number, reach: number): void {
  if (reach >= 0)
    cells.fill(value, Math.max(0, Math.ceil(middle - reach)), Math.max(0, Math.floor(middle + reach) + 1));
}

const PAINTERS: Record<GridKind, Painter> = {
  solid: (_, cells) => cells.fill(1),

  noise: (y, cells, { seed, density }) => fillNoise(cells, rowKey(seed, y), Math.ceil(density * DRAWS)),

  /** A round cheese, with one round hole in each square plot. */
  swiss(y, cells, { width, height, seed }) {
    const rise = (2 * y + 1) / height - 1;
    fillAround(cells, 1, (width - 1) / 2, (width / 2 - 1) * Math.sqrt(1 - rise * rise));
    const plot = Math.max(6, Math.min(64, Math.min(width, height) >> 3));
    const nearest = Math.floor(y / plot);
    for (let down = nearest - 1; down <= nearest + 1; down++) {
      const key = rowKey(seed, down);
      for (let across = 0; across * plot < width; across++) {
        const radius = plot * (0.05 + 0.4 * chance(key, 3 * across + 2));
        const drop = y - (down + chance(key, 3 * across + 1)) * plot;
        fillAround(cells, 0, (across + chance(key, 3 * across)) * plot, Math.sqrt(radius * radius - drop * drop));
      }
    }
  },

  /** Nested walls three cells thick, with two cells of air between them. */
  rings(y, cells, { width, height }) {
    for (let x = 0; x < width; x++) cells[x] = +((Math.min(x, y, width - 1 - x, height - 1 - y) - 1) % 5 < 3);
  },

  /** Teeth six cells wide, on a spine along the bottom. */
  comb(y, cells, { width, height }) {
    cells.fill(1);
    for (let x = 0; x < width && y < height - 7; x += 7) cells[x] = 0;
  },

  /**
   * A sidewinder maze with rooms at even places and a way in at the top left. Each row of rooms
   * is cut into runs, and each run opens to the north once. The top row is a single run.
   */
  maze(y, cells, { width, height, seed }) {
    cells.fill(1);
    const rooms = y + (y % 2);
    if (rooms > height - 3) return;
    if (y === 1) return void cells.fill(0, 2, 3);
    const key = rowKey(seed, rooms);
    for (let x = 2, first = 2; x <= width - 3; x += 2) {
      if (x + 2 <= width - 3 && (rooms === 2 || chance(key, x) < 0.6)) continue;
      if (y === rooms) cells.fill(0, first, x + 1);
      else cells[first + 2 * Math.floor(chance(key, x + 1) * ((x - first) / 2 + 1))] = 0;
      first = x + 2;
    }
  },
};

export const KINDS = /* @__PURE__ */ Object.keys(PAINTERS);

/**
 * Gives the cells of `generateGrid` at any size, by making each row when it is asked for.
 * @throws `CheeseError` if the kind, the size or an option is wrong.
 */
export function computeGrid(kind: GridKind, options: GenerateOptions): ComputedGrid {
  checkOption(Object.hasOwn(PAINTERS, kind), "kind", `one of ${KINDS.join(", ")}`, kind);
  checkNames(options, ["width", "height", "seed", "density"]);
  const { width, height, seed = DEFAULTS.seed, density = DEFAULTS.density } = options;
  checkSize(width, height, "BAD_OPTION");
  checkOption(Number.isSafeInteger(seed), "seed", "a whole number", seed);
  checkRange("density", density, 1);
  const settings = { width, height, seed, density };
  const row = (y: number, cells: Uint8Array): void => {
    checkRow(cells, width);
    if (y === 0 || y === height - 1) return;
    PAINTERS[kind](y, cells, settings);
    cells[0] = cells[width - 1] = 0;
  };
  return { width, height, row };
}

/**
 * Makes a test grid with a border of air. The same arguments always give the same grid.
 * @throws `CheeseError` if the kind, the size or an option is wrong.
 * @example
 * console.log(generateGrid("solid", { width: 4, height: 3 }).data.join("")); // 000001100000
 */
export function generateGrid(kind: GridKind, options: GenerateOptions): Grid {
  return collect(computeGrid(kind, options));
}
