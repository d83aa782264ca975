// What each other way of calling costs, over a plain warm `melt` of the same grid.

import { execFileSync } from "node:child_process";
import { formatGrid, type Grid, type MeltResult, melt, meltAsync } from "cheese-melt";
import { meltBaseline } from "cheese-melt/bench";
import type { Family } from "./grids.js";
import { checkAnswer, measure, median } from "./measure.js";
import type { Row } from "./table.js";

const ROUNDS = 7;

/** Times calls in turn, round after round, so that a slow spell of the machine falls on all alike. */
async function inTurn(calls: (() => MeltResult | Promise<MeltResult>)[], rounds: number): Promise<number[]> {
  const times = calls.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [i, call] of calls.entries()) {
      const start = performance.now();
      await call();
      times[i].push(performance.now() - start);
    }
  }
  return times.map(median);
}

function firstCallRatio({ width, data }: Grid): number {
  const once = (): number =>
    Number(execFileSync(process.execPath, ["build/bench/first-call.js", String(width)], { input: data }));
  return median([once(), once(), once()]);
}

export async function measureOverheads(grid: Grid): Promise<Row["values"]> {
  const text = new TextEncoder().encode(formatGrid(grid));
  const target = new Uint8Array(text.length);
  const expected = meltBaseline(grid, { times: true });
  const calls = [() => melt(grid), () => melt(text), () => meltAsync(grid), () => melt(grid, { times: true })];
  for (const call of calls) checkAnswer((await call()).melted, expected.melted);
  checkAnswer(melt(grid, { times: true }).times, expected.times);

  const [plain, fromText, async, timed] = await inTurn(calls, ROUNDS);
  return {
    "melt ms": plain,
    "copy of cells ms": await measure(() => target.set(grid.data), undefined),
    "from text ms": fromText,
    "copy of text ms": await measure(() => target.set(text), undefined),
    "with times ms": timed,
    "meltAsync ×": async / plain,
    "first call ×": firstCallRatio(grid),
  };
}

export async function measureScaling(make: Family, side: number): Promise<Row["values"]> {
  const grids = [make(side), make(Math.round(side * Math.sqrt(10)))];
  for (const grid of grids) checkAnswer(melt(grid).melted, meltBaseline(grid).melted);
  // The large grid's instance may be collected, so the small one is melted once to warm another.
  const [, small, large] = await inTurn(
    [grids[0], ...grids].map((grid) => () => melt(grid)),
    3,
  );
  const [smallNs, largeNs] = [small, large].map((ms, i) => (ms * 1e6) / grids[i].data.length);
  return { "ns a cell": smallNs, "at ten times the cells": largeNs, "×": largeNs / smallNs };
}
