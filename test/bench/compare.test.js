import { melt } from "cheese-melt";
import { compareThroughput, generateGrid } from "cheese-melt/bench";
import { expect, onTestFinished, test, vi } from "vitest";
import { intervalOf } from "../../src/bench/timing.ts";
import { runScript } from "../support/command.js";
import { refusal } from "../support/errors.js";
import { random } from "../support/grids.js";

test("compareThroughput gives figures that follow from one another", async () => {
  const grid = generateGrid("swiss", { width: 80, height: 50 });
  const { cells, hours, kernel, baseline, speedup } = await compareThroughput(grid, { sides: 1, time: 5 });
  expect([cells, hours]).toEqual([4000, melt(grid, { sides: 1 }).hours]);
  expect(speedup).toBe(baseline.medianMs / kernel.medianMs);
  for (const timing of [kernel, baseline]) {
    expect(timing.samples).toBeGreaterThanOrEqual(6);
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

test("a solver that is slow for its first 200 ms is timed only once it is fast", () => {
  // The clock counts rows. The kernel's take 10 ms each at first, and then 1 ms, as the baseline's do.
  const { stdout } = runScript(`
    let now = 0;
    performance.now = () => now;
    const { compareThroughput } = await import("cheese-melt/bench");
    const row = () => void (now += now < 200 ? 10 : 1);
    console.log(JSON.stringify(await compareThroughput({ width: 3, height: 1, row }, { time: 0 })));`);
  expect(JSON.parse(stdout)).toMatchObject({ speedup: 1, speedupRange: [1, 1] });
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
