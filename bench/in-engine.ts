// The measurement that the section `engines` bundles, and runs in each engine. It uses nothing of Node's.

import { type MeltResult, melt } from "cheese-melt";
import { meltBaseline } from "cheese-melt/bench";
import { inTurn, type Sampler, samplerOf } from "../src/bench/timing.js";
import { FAMILIES } from "./grids.js";

export interface Job {
  side: number;
  rounds: number;
  times: boolean;
}

/** For each grid, the kernel's ms and the baseline's in each round. */
export async function measure({ side, rounds, times }: Job): Promise<number[][][]> {
  const samples: number[][][] = [];
  for (const [name, make] of Object.entries(FAMILIES)) {
    const grid = make(side);
    // The answers are those of the warm-up, which saves a call of the baseline on each grid.
    const answers: MeltResult[] = [];
    const samplers: Sampler[] = [];
    for (const [i, solve] of [melt, meltBaseline].entries()) {
      samplers.push(await samplerOf(() => (answers[i] = solve(grid, { times }))));
    }
    const [ours, theirs] = answers;
    if (ours.melted.join() !== theirs.melted.join() || ours.times?.some((hour, i) => hour !== theirs.times?.[i])) {
      throw new Error(`the kernel and the baseline disagree on ${name}, so no time is reported`);
    }
    samples.push(await inTurn(samplers, rounds));
  }
  return samples;
}
