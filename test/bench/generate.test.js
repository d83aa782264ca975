import { createHash } from "node:crypto";
import { formatGrid, outsideAir } from "cheese-melt";
import { computeGrid, generateGrid } from "cheese-melt/bench";
import { expect, test } from "vitest";
import { errorOf, refusal } from "../support/errors.js";
import { rowsOf } from "../support/grids.js";

const sum = (cells) => cells.reduce((total, cell) => total + cell, 0);

test.each(["solid", "noise", "swiss", "rings", "comb", "maze"])("%s grids have an air border, and repeat", (kind) => {
  for (const [width, height] of [
    [1, 1],
    [2, 9],
    [5, 4],
    [64, 37],
  ]) {
    const grid = generateGrid(kind, { width, height, seed: 7 });
    const rows = rowsOf(grid);
    expect(sum([...rows[0], ...rows.at(-1), ...rows.flatMap((row) => [row[0], row.at(-1)])])).toBe(0);
    expect(generateGrid(kind, { width, height, seed: 7 })).toEqual(grid);
    if (width > 5) expect(new Set(grid.data)).toEqual(new Set([0, 1]));
  }
});

test.each(["noise", "swiss", "maze"])("the seed changes a %s grid", (kind) => {
  const [first, second] = [1, 2].map((seed) => generateGrid(kind, { width: 60, height: 60, seed }));
  expect(first).not.toEqual(second);
});

// Users' saved results depend on these cells, so they must never change.
test.each([
  ["solid", "21b5ca8d2457eb3f"],
  ["noise", "0e2bc344fcb8de30"],
  ["swiss", "06811fc92c61ec54"],
  ["rings", "4cee0f4cd59ea385"],
  ["comb", "9b8e912e701820d5"],
  ["maze", "6ddb74048e9b7cc6"],
])("a %s grid is the one that was released, generated or computed", (kind, digest) => {
  const options = { width: 203, height: 150, seed: 7, density: 0.6 };
  const grid = generateGrid(kind, options);
  expect(createHash("sha256").update(grid.data).digest("hex").slice(0, 16)).toBe(digest);
  expect(formatGrid(computeGrid(kind, options))).toBe(formatGrid(grid));
});

test("computeGrid goes past 2^30 cells", () => {
  const cells = new Uint8Array(65535);
  computeGrid("solid", { width: 65535, height: 65535 }).row(60000, cells);
  expect(sum(cells)).toBe(65533);
});

test("noise has the density asked for", () => {
  expect(sum(generateGrid("noise", { width: 502, height: 502, density: 0.3 }).data) / 500 ** 2).toBeCloseTo(0.3, 2);
});

test("one seed gives one field of noise, at every size and density", () => {
  const corner = (width, density) =>
    rowsOf(generateGrid("noise", { width, height: width, density, seed: 5 }))
      .slice(1, 19)
      .flatMap((row) => row.slice(1, 19));
  const [small, denser] = [corner(20, 0.3), corner(20, 0.6)];
  expect(corner(90, 0.3)).toEqual(small);
  expect(small.map((cell, i) => cell & denser[i])).toEqual(small);
});

test("all of a maze is reached from its entrance", () => {
  const maze = generateGrid("maze", { width: 101, height: 84 });
  expect(sum(outsideAir(maze).data)).toBe(101 * 84 - sum(maze.data));
});

test.each([
  ["brie", { width: 5, height: 5 }, "BAD_OPTION", /one of solid, noise/],
  ["noise", { width: 5 }, "BAD_OPTION", /height/],
  ["noise", { width: 5, height: 5, density: 50 }, "BAD_OPTION", /density/],
  ["noise", { width: 5, height: 5, seed: 0.5 }, "BAD_OPTION", /seed/],
  ["solid", { width: 40000, height: 40000 }, "TOO_LARGE", /2\^30/],
])("generateGrid refuses %s with %j", (kind, options, code, message) => {
  expect(errorOf(() => generateGrid(kind, options))).toMatchObject(refusal(code, message));
});
