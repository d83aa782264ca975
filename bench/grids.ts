import type { Grid } from "cheese-melt";
import { type GridKind, generateGrid } from "cheese-melt/bench";

export const SIDE = 4096;

export type Family = (width: number, height?: number) => Grid;

function family(kind: GridKind, density?: number): Family {
  return (width, height = width) => generateGrid(kind, { width, height, density });
}

function pattern(isCheese: (x: number, y: number) => boolean): Family {
  return (width, height) => {
    const grid = family("solid")(width, height);
    grid.data.forEach((cell, i) => {
      grid.data[i] = cell & +isCheese(i % width, Math.floor(i / width));
    });
    return grid;
  };
}

export const FAMILIES: Record<string, Family> = {
  solid: family("solid"),
  noise30: family("noise", 0.3),
  noise50: family("noise", 0.5),
  noise70: family("noise", 0.7),
  noise90: family("noise", 0.9),
  swiss: family("swiss"),
  rings: family("rings"),
  comb: family("comb"),
  maze: family("maze"),
};

function sized(list: [name: string, make: Family, width: number, height: number][]): Record<string, () => Grid> {
  return Object.fromEntries(
    list.map(([name, make, width, height]) => [`${name}, ${width} × ${height}`, () => make(width, height)]),
  );
}

/** Grids that the kernel was not tuned on, among them the worst that are known. */
export const SHAPES = sized([
  ["noise10", family("noise", 0.1), 3001, 2777],
  ["noise60", family("noise", 0.6), 3001, 2777],
  ["noise97", family("noise", 0.97), 3001, 2777],
  ["solid", FAMILIES.solid, 60000, 200],
  ["solid", FAMILIES.solid, 200, 60000],
  ["noise70", FAMILIES.noise70, 65535, 130],
  ["noise70", FAMILIES.noise70, 130, 65535],
  ["diagonal stripes", pattern((x, y) => (x + y) % 9 < 6), 3001, 2777],
  ["chequered", pattern((x, y) => (x + y) % 2 === 1), 3001, 2777],
  ["a hole in every 2×2", pattern((x, y) => x % 2 === 1 || y % 2 === 1), 3001, 2777],
  ["solid", FAMILIES.solid, 5, 65535],
]);

const full: Family = (width, height = width) => ({ width, height, data: new Uint8Array(width * height).fill(1) });

export const THIN = sized([
  ["full", full, 1, 65535],
  ["full", full, 2, 65535],
  ["full", full, 65535, 1],
  ["full", full, 65535, 2],
]);

export type Image = Pick<ImageData, "width" | "height" | "data">;

/** A grid as a canvas holds it: dark cheese on white. */
export function imageOf(grid: Grid): Image {
  const pixels = Int32Array.from(grid.data, (cell) => (cell ? 0xff102030 : -1));
  return { ...grid, data: new Uint8ClampedArray(pixels.buffer) };
}
