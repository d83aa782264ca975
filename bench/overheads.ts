// What each other way of calling costs, over a plain warm `melt` of the same grid.

import { execFileSync } from "node:child_process";
import { type Grid, type MeltResult, melt, meltAsync } from "cheese-melt";
import { meltBaseline } from "cheese-melt/bench";
import { meltPng } from "cheese-melt/png";
import { inTurn, type Sampler } from "../src/bench/timing.js";
import type { Family } from "./grids.js";
import { checkAnswer, checked, ratios } from "./measure.js";
import type { Samples } from "./table.js";

type Call = () => MeltResult | Promise<MeltResult>;

/** Each call's time as a multiple of a plain melt's in the same round. */
async function overMelt(grid: Grid, calls: Record<string, Call>, rounds: number): Promise<Samples> {
  const { melted } = melt(grid);
  const samplers: Sampler[] = [];
  for (const call of [() => melt(grid), ...Object.values(calls)])
    samplers.push(await checked(async () => (await call()).melted, melted));
  const [plain, ...others] = await inTurn(samplers, rounds);
  return {
    "melt ms": plain,
    ...Object.fromEntries(Object.keys(calls).map((name, i) => [`${name} ×`, ratios(others[i], plain)])),
  };
}

export async function measureOverheads(grid: Grid, rounds: number): Promise<Samples> {
  checkAnswer(melt(grid, { times: true }).times, meltBaseline(grid, { times: true }).times);
  const calls = {
    times: () => melt(grid, { times: true }),
    overview: () => melt(grid, { overview: true }),
    meltAsync: () => meltAsync(grid),
  };
  const firstCall = (): number =>
    Number(execFileSync(process.execPath, ["build/bench/first-call.js", String(grid.width)], { input: grid.data }));
  return { ...(await overMelt(grid, calls, rounds)), "first call ×": Array.from({ length: rounds }, firstCall) };
}

export async function measureFile(grid: Grid, file: Uint8Array, isPng: boolean, rounds: number): Promise<Samples> {
  const { "melt ms": plain, "file ×": cost } = await overMelt(
    grid,
    { file: () => (isPng ? meltPng(file) : melt(file)) },
    rounds,
  );
  return {
    MB: plain.map(() => file.length / 1e6),
    ms: cost.map((ratio, round) => ratio * plain[round]),
    "× a melt": cost,
  };
}

export async function measureScaling(make: Family, side: number, rounds: number): Promise<Samples> {
  const grids = [make(side), make(Math.round(side * Math.sqrt(10)))];
  const samplers: Sampler[] = [];
  for (const grid of grids) samplers.push(await checked(() => melt(grid).melted, meltBaseline(grid).melted));
  const [small, large] = (await inTurn(samplers, rounds)).map((times, i) =>
    times.map((ms) => (ms * 1e6) / grids[i].data.length),
  );
  return { "ns a cell": small, "at ten times the cells": large, "×": ratios(large, small) };
}
