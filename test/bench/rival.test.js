import { melt } from "cheese-melt";
import { compareThroughput } from "cheese-melt/bench";
import { describe, expect, test } from "vitest";
import { refusal } from "../support/errors.js";

const block = () => [0, 1, 2].map(() => [1, 1, 1]);
const race = (rival, options) => compareThroughput(block(), { time: 0, rival, ...options });

describe("a rival", () => {
  test.each([
    ["the hours", () => 3],
    ["a promise of a result", async (grid) => melt(grid)],
  ])("that gives %s is timed in the same rounds, on the grid as it was passed", async (_, solve) => {
    const [grid, given, shares] = [block(), new Set(), []];
    const rival = (each) => given.add(each) && solve(each);
    const result = await compareThroughput(grid, { time: 0, rival, onRound: (share) => shares.push(share) });
    const { medianMs, cellsPerSecond, samples, speedup, speedupRange } = result.rival;
    expect([given.size, given.has(grid), samples, shares.length]).toEqual([1, true, 6, 18]);
    expect([speedup, cellsPerSecond]).toEqual([medianMs / result.kernel.medianMs, 9000 / medianMs]);
    expect([speedupRange[0] <= speedup, speedup <= speedupRange[1]]).toEqual([true, true]);
  });

  test("leaves no trace where there is none", async () => {
    expect(await race(undefined)).not.toHaveProperty("rival");
  });

  const rightFor = (calls, then) => (grid) => (calls-- > 0 ? 3 : then(grid));
  test.each([
    ["is wrong", () => 2, /gave 2 hours, but the right answer is 3, so it was not timed/],
    ["follows the other rule", async (grid) => melt(grid, { sides: 1 }), /gave 2 hours.* is 3/],
    ["returns nothing", () => {}, /gave undefined.*must return the hours/],
    ["returns text", () => "3", /gave "3".*as a number/],
    ["returns a BigInt", () => 3n, /gave 3n\. .*as a number/],
    ["turns async", rightFor(1, async () => 3), /gave a promise.*always, or never/],
    // vitest fails the run if a rejection is unhandled.
    ["turns async and rejects", rightFor(1, () => Promise.reject(new Error("late"))), /gave a promise/],
    ["goes wrong later", rightFor(50, () => 0), /gave 0 hours.*right at first/],
    ["melts in place", (grid) => grid.map((row) => row.fill(0)) && 3, /changed the grid.*copy the grid/],
    ["leaves no grid", (grid) => grid.splice(0) && 3, /copy the grid/],
    ["melts in place later", rightFor(1, (grid) => grid[0].fill(0) && 3), /copy the grid/],
    ["is no function", "fast", /rival must be a function/],
  ])("that %s gets an error", async (_, rival, message) => {
    await expect(race(rival)).rejects.toMatchObject(refusal("BAD_OPTION", message));
  });

  const timed = () => melt(block(), { times: true });
  test.each([
    ["a typed array", timed],
    ["a promise of a plain array", async () => ({ hours: 3, times: [1, 2, 1, 2, 3, 2, 1, 2, 1] })],
  ])("that gives times as %s may race with times", async (_, rival) => {
    expect(await race(rival, { times: true })).toMatchObject({ times: true, rival: { samples: 6 } });
  });

  const wrongCell = () => ({ hours: 3, times: timed().times.with(5, 9) });
  const timedOnce =
    (then, calls = 1) =>
    () =>
      calls-- > 0 ? timed() : then();
  test.each([
    ["the hours alone", () => 3, /not give one hour for each cell.*\{ hours, times \}, or race without times/],
    ["a result without them", melt, /not give one hour for each cell/],
    ["too many", () => ({ hours: 3, times: [...timed().times, 0] }), /not give one hour for each cell/],
    ["a wrong cell", wrongCell, /gave 9 in times at x 2, y 1, not 2$/],
    ["them only at first", timedOnce(() => 3), /not give one hour for each cell/],
    ["a wrong cell later", timedOnce(wrongCell), /gave 9 in times/],
  ])("in a race with times, that gives %s gets an error", async (_, rival, message) => {
    await expect(race(rival, { times: true })).rejects.toMatchObject(refusal("BAD_OPTION", message));
  });

  test("has its own error come through, at first or later", async () => {
    const error = { why: "my own" };
    const fail = () => {
      throw error;
    };
    for (const rival of [fail, async () => fail()]) await expect(race(rival)).rejects.toBe(error);
    for (const answer of [(give) => give(), async (give) => give()]) {
      const rounds = [];
      const rival = () => answer(() => (rounds.length > 0 ? fail() : 3));
      await expect(race(rival, { onRound: (share) => rounds.push(share) })).rejects.toBe(error);
    }
  });

  test("that never answers can be aborted", async () => {
    const signal = AbortSignal.timeout(20);
    await expect(race(() => new Promise(() => {}), { signal })).rejects.toMatchObject({ name: "TimeoutError" });
  });
});
