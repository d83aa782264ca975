import { melt, outsideAir } from "cheese-melt";
import { generateGrid, meltBaseline } from "cheese-melt/bench";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { aroundTileEdges, drawn, grids, paint, SEED, same } from "../support/grids.js";
import { oracleMelt, oracleOutside } from "../support/oracle.js";

const sides = fc.constantFrom(2, 1);

function expectAllEqual(grid, sides) {
  const expected = oracleMelt(grid, sides);
  const { times: _, ...untimed } = expected;
  expect(melt(grid, { sides, times: true })).toEqual(expected);
  expect(melt(grid, { sides })).toStrictEqual(untimed);
  expect(meltBaseline(grid, { sides, times: true })).toEqual(expected);
  expect(meltBaseline(grid, { sides })).toStrictEqual(untimed);
  expect(outsideAir(grid)).toEqual(oracleOutside(grid));
}

function expectKernelEqualsBaseline(grid, sides) {
  const kernel = melt(grid, { sides, times: true });
  const baseline = meltBaseline(grid, { sides, times: true });
  expect(kernel.hours).toBe(baseline.hours);
  expect(same(kernel.melted, baseline.melted)).toBe(true);
  expect(same(kernel.times, baseline.times)).toBe(true);
}

describe("kernel, baseline and oracle agree on every output", () => {
  test("at sizes around tile edges", () => {
    fc.assert(fc.property(grids(aroundTileEdges), sides, expectAllEqual), { seed: SEED, numRuns: 300 });
  });

  test("on thin grids", () => {
    const [long, short] = [fc.integer({ min: 100, max: 300 }), fc.integer({ min: 1, max: 4 })];
    const thin = fc.oneof(grids(long, short), grids(short, long));
    fc.assert(fc.property(thin, sides, expectAllEqual), { seed: SEED, numRuns: 40 });
  });
});

describe("the kernel agrees with the baseline", () => {
  test("across bands of tiles", () => {
    const large = grids(fc.integer({ min: 80, max: 420 }));
    fc.assert(fc.property(large, sides, expectKernelEqualsBaseline), { seed: SEED, numRuns: 200 });
  });

  test.each(["solid", "noise", "swiss", "rings", "comb", "maze"])("on %s, with lists longer than a slice", (kind) => {
    expectKernelEqualsBaseline(generateGrid(kind, { width: 2203, height: 1701, density: 0.38 }), 2);
  });

  test.each([
    [65535, 1],
    [1, 65535],
    [65535, 18],
    [18, 65535],
  ])("at %i × %i", (width, height) => {
    expectKernelEqualsBaseline(
      paint(width, height, (x, y) => (x * 7 + y * 13) % 1009 > 0),
      2,
    );
  });
});

test("hours are equal under rotation and mirroring", () => {
  const turn = ({ width, height, data }) => paint(height, width, (x, y) => data[(height - 1 - x) * width + y]);
  const mirror = ({ width, height, data }) => paint(width, height, (x, y) => data[y * width + width - 1 - x]);
  const property = fc.property(grids(fc.integer({ min: 1, max: 150 })), sides, (grid, sides) => {
    const { melted } = melt(grid, { sides });
    for (const image of [turn(grid), turn(turn(grid)), mirror(grid), mirror(turn(grid))]) {
      expect(melt(image, { sides }).melted).toEqual(melted);
    }
  });
  fc.assert(property, { seed: SEED, numRuns: 60 });
});

describe.each([
  ["kernel", melt],
  ["baseline", meltBaseline],
  ["oracle", (grid) => oracleMelt(grid)],
])("the %s", (_, solve) => {
  const melted = (grid) => [...solve(grid).melted];

  test("counts a hole only from the hour after its wall melts", () => {
    // The hole opens in hour 1, but its other walls have two exposed sides only in hour 2.
    expect(melted(drawn("..#..", "##.##", "#####"))).toEqual([5, 5]);
  });

  test("keeps a hole sealed that touches outside air or another hole only at a corner", () => {
    expect(melted(drawn(".####", "#.###", "##.##", "#####", "#####"))).toEqual([5, 8, 7, 2]);
  });

  test("opens nested holes one after the other", () => {
    expect(melted(drawn("#######", "#.....#", "#.###.#", "#.#.#.#", "#.###.#", "#.....#", "#######"))).toEqual([
      4, 8, 16, 4,
    ]);
  });

  test("takes no time without cheese", () => {
    expect(solve(paint(40, 3, () => false))).toMatchObject({ hours: 0, melted: new Uint32Array(0) });
  });

  test("takes ceil(w/2) + ceil(h/2) - 1 hours on a full grid", () => {
    expect(solve(paint(33, 18, () => true)).hours).toBe(25);
  });
});

test.each([
  ["across", (x, y) => [x, y]],
  ["down", (x, y) => [y, x]],
])("a corridor winding %s is flooded to its end", (_, orient) => {
  const side = 1201;
  const isAir = (x, y) => (y % 2 === 1 ? x > 0 && x < side - 1 : y < side - 1 && x === (y % 4 === 0 ? 1 : side - 2));
  const grid = paint(side, side, (x, y) => !isAir(...orient(x, y)));
  expect(
    same(
      outsideAir(grid).data,
      grid.data.map((cell) => 1 - cell),
    ),
  ).toBe(true);
  expectKernelEqualsBaseline(grid, 2);
});

test.each([1500, 6000])("a small grid is unharmed by one of side %i before it", (side) => {
  const large = { width: side, height: side, row: (y, cells) => cells.fill(1, y % 3) };
  expect(melt(large, { times: true }).hours).toBeGreaterThan(side / 2);
  expectAllEqual(generateGrid("swiss", { width: 37, height: 21 }), 2);
});
