// until and overview, against the oracle.
import { formatGrid, gridAt, melt, meltAsync, meltOrder, outsideAir } from "cheese-melt";
import { generateGrid, meltBaseline } from "cheese-melt/bench";
import { heatmapPng } from "cheese-melt/png";
import fc from "fast-check";
import { expect, test } from "vitest";
import { errorOf, refusal } from "../support/errors.js";
import { aroundTileEdges, drawn, grids, paint, SEED, same } from "../support/grids.js";
import { oracleMelt } from "../support/oracle.js";

const sides = fc.constantFrom(2, 1);

/** Reads the rows from the bottom up, into a buffer that is not clean. */
function cellsOf({ width, height, row }) {
  const data = new Uint8Array(width * height).fill(7);
  for (let y = height - 1; y >= 0; y--) row(y, data.subarray(y * width, (y + 1) * width));
  return { width, height, data };
}

function overviewOf({ width, height, hours, times }) {
  const across = Math.ceil(width / 16);
  const blocks = new Uint16Array(across * Math.ceil(height / 16));
  times.forEach((hour, i) => {
    const block = Math.floor(i / width / 16) * across + Math.floor((i % width) / 16);
    blocks[block] = Math.max(blocks[block], hour);
  });
  return { width: across, height: blocks.length / across, hours, times: blocks };
}

test("until stops at an hour, and left is the grid then", () => {
  const property = fc.property(grids(aroundTileEdges), sides, fc.nat(20), (grid, sides, until) => {
    const { width, height, melted, times } = oracleMelt(grid, sides);
    const expected = paint(width, height, (x, y) => times[y * width + x] > until);
    const { left, ...result } = melt(grid, { sides, until });
    expect(result).toStrictEqual({
      width,
      height,
      hours: Math.min(until, melted.length),
      melted: melted.slice(0, until),
      warnings: [],
    });
    expect([melt(left, { sides }).melted, meltBaseline(left, { sides }).melted]).toEqual(
      [0, 1].map(() => melted.slice(until)),
    );
    expect([cellsOf(left), formatGrid(left), outsideAir({ ...left })]).toEqual([
      expected,
      formatGrid(expected),
      outsideAir(expected),
    ]);
  });
  fc.assert(property, { seed: SEED, numRuns: 150 });
});

test("the overview has each block's last hour, with or without times", () => {
  const property = fc.property(grids(aroundTileEdges), sides, (grid, sides) => {
    const expected = oracleMelt(grid, sides);
    expect(melt(grid, { sides, overview: true })).toEqual({
      ...expected,
      times: undefined,
      overview: overviewOf(expected),
    });
    expect(melt(grid, { sides, overview: true, times: true })).toEqual({ ...expected, overview: overviewOf(expected) });
  });
  fc.assert(property, { seed: SEED, numRuns: 150 });
});

test.each(["swiss", "noise", "comb"])("both hold on a large %s, where tiles sleep and wake", async (kind) => {
  const grid = generateGrid(kind, { width: 1301, height: 707, density: 0.7 });
  const timed = meltBaseline(grid, { times: true });
  const { overview } = await meltAsync(grid, { overview: true });
  expect(overview).toEqual(overviewOf(timed));
  expect(same(heatmapPng(overview), heatmapPng(overviewOf(timed)))).toBe(true);
  expect(same(cellsOf((await meltAsync(grid, { until: 40 })).left).data, gridAt(timed, 40).data)).toBe(true);
});

test("an hour past any melt's end leaves nothing", () => {
  for (const until of [65536, 2 ** 32, 2 ** 53]) expect(melt(drawn("###"), { until })).toMatchObject({ hours: 1 });
  expect([...gridAt(melt(drawn("#####"), { times: true }), 2 ** 32).data]).toEqual([0, 0, 0, 0, 0]);
});

test.each([
  [() => melt([[1]], { until: 1, times: true }), "BAD_OPTION", /until/],
  [() => melt([[1]], { until: 1, overview: true }), "BAD_OPTION", /until/],
  [() => melt([[1]], { until: -1 }), "BAD_OPTION", /whole number/],
  [() => melt([[1]], { until: "1" }), "BAD_OPTION", /whole number/],
  [() => melt([[1]], { overview: 1 }), "BAD_OPTION", /true or false/],
  [() => melt([[1]], { until: 0 }).left.row(1, new Uint8Array(1)), "BAD_OPTION", /from 0 to 0/],
  [() => meltBaseline([[1]], { until: 1 }), "BAD_OPTION", /name/],
  [() => meltOrder(melt([[1]])), "BAD_GRID", /times: true/],
  [() => melt("40000 40000\n", { times: true }), "TOO_LARGE", /`overview` or `until`/],
])("a bad call is refused: %#", (call, code, message) => {
  expect(errorOf(call)).toMatchObject(refusal(code, message));
});
