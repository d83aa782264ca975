import { createHash } from "node:crypto";
import { formatGrid, melt, outsideAir } from "cheese-melt";
import { compareThroughput, computeGrid, generateGrid } from "cheese-melt/bench";
import { expect, onTestFinished, test, vi } from "vitest";
import { intervalOf } from "../../src/bench/timing.ts";
import { runScript } from "../support/command.js";
import { errorOf, refusal } from "../support/errors.js";
import { random, rowsOf } from "../support/grids.js";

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

test("compareThroughput gives figures that follow from one another", async () => {
  const grid = generateGrid("swiss", { width: 80, height: 50 });
  const { cells, hours, kernel, baseline, speedup } = await compareThroughput(grid, { sides: 1, time: 5 });
  expect([cells, hours]).toEqual([4000, melt(grid, { sides: 1 }).hours]);
  expect(speedup).toBe(baseline.medianMs / kernel.medianMs);
  for (const timing of [kernel, baseline]) {
    expect(timing.samples).toBeGreaterThanOrEqual(3);
    expect((timing.cellsPerSecond * timing.medianMs) / 1000).toBeCloseTo(cells);
  }
});

test("compareThroughput says what it measured", async () => {
  const comparison = await compareThroughput(["111", "111"], { sides: 1, times: true, time: 0 });
  expect(comparison).toMatchObject({ width: 3, height: 2, sides: 1, times: true, hours: 1 });
});

test("with times, the hours of the cells must agree too", async () => {
  let rows = 0;
  const moving = () => ({ width: 3, height: 1, row: (_, cells) => void cells.set([1], rows++ % 2) });
  expect((await compareThroughput(moving(), { time: 0 })).hours).toBe(1);
  await expect(compareThroughput(moving(), { times: true })).rejects.toThrow(/disagree/);
});

test("an abort ends a timing, before or during it", async () => {
  await expect(compareThroughput([[1]], { signal: AbortSignal.abort("no") })).rejects.toBe("no");
  const endless = compareThroughput([[1]], { time: 1e9, signal: AbortSignal.timeout(300) });
  await expect(endless).rejects.toMatchObject({ name: "TimeoutError" });
});

test("onRound hears how far the timing is, and its failure ends it", async () => {
  const shares = [];
  await compareThroughput([[1]], { time: 0, onRound: (share) => shares.push(share) });
  expect(shares).toEqual([0, 1, 2, 3, 4, 5].flatMap((round) => [round / 6, round / 6]));
  await expect(compareThroughput([[1]], { onRound: () => Promise.reject("no") })).rejects.toBe("no");
  await expect(compareThroughput([[1]], { onRound: 1 })).rejects.toMatchObject({ code: "BAD_OPTION" });
});

test("a clock that stands still is named", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  await expect(compareThroughput([[1]])).rejects.toThrow(/clock stands still/);
});

test("with a clock that ticks in whole milliseconds, a tiny grid still gets sound figures", () => {
  // The clock counts rows, so every call takes 0.55 ms by it, whichever solver makes it.
  const { stdout } = runScript(`
    let rows = 0;
    performance.now = () => Math.floor(rows * 0.55);
    const { compareThroughput } = await import("cheese-melt/bench");
    console.log(JSON.stringify(await compareThroughput({ width: 3, height: 1, row: () => void rows++ }, { time: 0 })));`);
  const { kernel, baseline, speedup, speedupRange } = JSON.parse(stdout);
  for (const ratio of [kernel.medianMs / 0.55, baseline.medianMs / 0.55, speedup, ...speedupRange])
    expect(ratio).toBeCloseTo(1, 1);
  expect([speedupRange[0] <= speedup, speedup <= speedupRange[1]]).toEqual([true, true]);
});

test.each([6, 8, 9, 20, 100])("the interval of %i samples holds their true median 95 times in 100", (length) => {
  const next = random(length);
  const intervals = Array.from({ length: 4000 }, () => intervalOf(Array.from({ length }, next)));
  const share = intervals.filter(([low, high]) => low < 0.5 && high > 0.5).length / intervals.length;
  expect([share > 0.945, share < 0.998]).toEqual([true, true]);
});

test("compareThroughput times nothing unless the answers agree", async () => {
  let rows = 0;
  const changing = { width: 3, height: 3, row: (_, cells) => cells.fill(+(rows++ < 3)) };
  await expect(compareThroughput(changing)).rejects.toThrow(/disagree/);
  await expect(compareThroughput([[1]], { time: -1 })).rejects.toMatchObject(refusal("BAD_OPTION", /time/));
});
