// What each other way of calling costs, beside a plain warm `melt` of the same grid.

import { execFileSync } from "node:child_process";
import { fillHoles, type Grid, heatmapPixels, melt, meltAsync, startMelt } from "cheese-melt";
import { computeGrid, meltBaseline } from "cheese-melt/bench";
import { meltPng } from "cheese-melt/png";
import { inTurn, type Sampler, samplerOf } from "../src/bench/timing.js";
import { type Family, imageOf } from "./grids.js";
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

function viewAt(step: number): Way {
  return (grid) => {
    const [cheese, into] = [startMelt(grid), new Uint8Array(1920 * 1080)];
    return samplerOf(() => cheese.view({ width: 1920, height: 1080, step }, into));
  };
}

export const WAYS: Record<string, Way> = {
  "`meltAsync`": (grid, melted) => checked(async () => (await meltAsync(grid)).melted, melted),
  "`overview`": (grid, melted) => checked(() => melt(grid, { overview: true }).melted, melted),
  "`times`": (grid, melted) => checked(() => melt(grid, { times: true }).melted, melted),
  "a process's first call": async (grid) => async () =>
    Number(execFileSync(process.execPath, ["build/bench/first-call.js", String(grid.width)], { input: grid.data })),
  "`startMelt`, an hour at a time": (grid, melted) => checked(() => hourByHour(grid), melted),
  "a 1920 × 1080 `view` alone, at step 1": viewAt(1),
  "the same, at step 2": viewAt(2),
  "`left()` and a new `startMelt`": (grid) => {
    const cheese = startMelt(grid);
    cheese.advance(100);
    const restart = (): number => {
      const again = startMelt(cheese.left());
      again.close();
      return again.remaining;
    };
    return checked(restart, cheese.remaining);
  },
  "`heatmapPixels` alone": (grid) => {
    const result = melt(grid, { times: true });
    return samplerOf(() => heatmapPixels(result));
  },
  "the same, with `into`": (grid) => {
    const [result, into] = [melt(grid, { times: true }), new Uint8ClampedArray(4 * grid.data.length)];
    return samplerOf(() => heatmapPixels(result, into));
  },
  "`fillHoles` from a canvas": (grid) => {
    const image = imageOf(grid);
    return checked(() => fillHoles(image).data, fillHoles(grid).data);
  },
  "rows of noise from `computeGrid`": ({ width, height }) => {
    const [noise, cells] = [computeGrid("noise", { width, height }), new Uint8Array(width)];
    return samplerOf(() => {
      for (let y = 0; y < height; y++) noise.row(y, cells);
    });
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

/** A whole process that imports an entry and melts one cell, beside one that imports the standalone module. */
export async function measureStart(entry: string, rounds: number): Promise<Samples> {
  const processFor = (name: string): Promise<Sampler> => {
    const script = `import { melt } from "${name}"; process.stdout.write(String(melt([[1]]).hours));`;
    // An empty environment keeps Node from loading anything else, such as certificates.
    const options = { encoding: "utf8", env: {} } as const;
    return checked(() => execFileSync(process.execPath, ["--input-type=module", "--eval", script], options), "1");
  };
  const [ms, standalone] = await inTurn(
    [await processFor(entry), await processFor("cheese-melt/standalone")],
    5 * rounds,
  );
  return { ms, "standalone, ms": standalone, "× standalone": ratios(ms, standalone) };
}
