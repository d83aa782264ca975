// The kernel against the other ways to melt a grid.

import { type Grid, melt } from "cheese-melt";
import { meltBaseline } from "cheese-melt/bench";
import { inTurn, median, type Sampler, samplerOf } from "../src/bench/timing.js";
import { checkAnswer, checked, ratios, throughputs } from "./measure.js";
import { meltInWasm } from "./rivals/linear.js";
import { compiler, startNative } from "./rivals/native.js";
import { meltByReflooding } from "./rivals/reflood.js";
import type { Samples } from "./table.js";

/** Each of two variants wins on some grids, so a rival runs as whichever is faster here. */
async function fasterOf(variants: Sampler[], rounds: number): Promise<Sampler> {
  const [first, second] = (await inTurn(variants, rounds)).map(median);
  return variants[first <= second ? 0 : 1];
}

export async function compareSolvers(grid: Grid, rounds: number, reflood = false): Promise<Samples> {
  const { melted } = meltBaseline(grid);
  const trials = Math.min(3, rounds >> 1) || 1;
  const rivals: Record<string, Sampler> = {};
  if (reflood) rivals.reflood = await checked(() => meltByReflooding(grid), melted);
  rivals.TypeScript = await samplerOf(() => meltBaseline(grid));
  for (const branches of [true, false]) checkAnswer(meltInWasm(grid, branches), melted);
  rivals.Wasm = await fasterOf(
    [await samplerOf(() => meltInWasm(grid, true)), await samplerOf(() => meltInWasm(grid, false))],
    trials,
  );
  const native = compiler ? startNative(grid, melted) : undefined;
  try {
    if (native) rivals["C++"] = await fasterOf(native.samplers, trials);
    rivals.kernel = await checked(() => melt(grid).melted, melted);
    const samples = await inTurn(Object.values(rivals), rounds);
    const times = Object.fromEntries(Object.keys(rivals).map((name, i) => [`${name} ms`, samples[i]]));
    const gains = ["TypeScript", "C++"].filter((name) => name in rivals);
    return {
      ...times,
      "TypeScript Mcells/s": throughputs(grid.width * grid.height, times["TypeScript ms"]),
      "kernel Mcells/s": throughputs(grid.width * grid.height, times["kernel ms"]),
      ...Object.fromEntries(gains.map((name) => [`× ${name}`, ratios(times[`${name} ms`], times["kernel ms"])])),
      "Wasm alone × TypeScript": ratios(times["TypeScript ms"], times["Wasm ms"]),
    };
  } finally {
    native?.stop();
  }
}
