// What each other way of calling costs, beside a plain warm `melt` of the same grid.

import { execFileSync } from "node:child_process";
import { type Grid, heatmapPixels, melt, meltAsync, startMelt } from "cheese-melt";
import { meltBaseline } from "cheese-melt/bench";
import { meltPng } from "cheese-melt/png";
import { inTurn, type Sampler, samplerOf } from "../src/bench/timing.js";
import type { Family } from "./grids.js";
import { checked, ratios } from "./measure.js";
import type { Samples } from "./table.js";

/** Makes a sampler for a grid, whose counts are `melted`. */
export type Way = (grid: Grid, melted: Uint32Array) => Promise<Sampler>;

function hourByHour(grid: Grid): Uint32Array {
  const cheese = startMelt(grid);
  while (cheese.advance());
  cheese.close();
  return cheese.melted;
}

export const WAYS: Record<string, Way> = {
  "`meltAsync`": (grid, melted) => checked(async () => (await meltAsync(grid)).melted, melted),
  "`overview`": (grid, melted) => checked(() => melt(grid, { overview: true }).melted, melted),
  "`times`": (grid, melted) => checked(() => melt(grid, { times: true }).melted, melted),
  "a process's first call": async (grid) => async () =>
    Number(execFileSync(process.execPath, ["build/bench/first-call.js", String(grid.width)], { input: grid.data })),
  "`startMelt`, an hour at a time": (grid, melted) => checked(() => hourByHour(grid), melted),
  "a 1920 × 1080 `view` alone": (grid) => {
    const [cheese, into] = [startMelt(grid), new Uint8Array(1920 * 1080)];
    return samplerOf(() => cheese.view({ width: 1920, height: 1080, step: 2 }, into));
  },
  "`heatmapPixels` alone": (grid) => {
    const result = melt(grid, { times: true });
    return samplerOf(() => heatmapPixels(result));
  },
};

export async function measureWay(grid: Grid, way: Way, rounds: number): Promise<Samples> {
  const { melted } = meltBaseline(grid);
  const [plain, other] = await inTurn(
    [await checked(() => melt(grid).melted, melted), await way(grid, melted)],
    rounds,
  );
  return { ms: other, "a melt, ms": plain, "× a melt": ratios(other, plain) };
}

export async function measureFile(grid: Grid, file: Uint8Array, isPng: boolean, rounds: number): Promise<Samples> {
  const read = async (): Promise<Uint32Array> => (isPng ? await meltPng(file) : melt(file)).melted;
  const samples = await measureWay(grid, (_, melted) => checked(read, melted), rounds);
  return { MB: samples.ms.map(() => file.length / 1e6), ...samples };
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
