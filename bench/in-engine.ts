// The measurements that the sections `engines` and `dropped` bundle, and run in each engine. They use nothing of Node's.

import { formatGrid, type MeltResult, melt } from "cheese-melt";
import { meltBaseline } from "cheese-melt/bench";
import { meltFile } from "cheese-melt/png";
import { inTurn, type Sampler, samplerOf } from "../src/bench/timing.js";
import { FAMILIES } from "./grids.js";

export interface Job {
  measure: "solvers" | "droppedFile";
  side: number;
  rounds: number;
  times: boolean;
}

/** For each grid, the kernel's ms and the baseline's in each round. */
export async function solvers({ side, rounds, times }: Job): Promise<number[][][]> {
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

/** In a browser: the ms of each round for a file's bytes, and for the same file on disk, as a drop gives it. */
export async function droppedFile({ side, rounds }: Job): Promise<number[][]> {
  const grid = FAMILIES.noise50(side);
  const bytes = new TextEncoder().encode(formatGrid(grid));
  const handle = await (await navigator.storage.getDirectory()).getFileHandle("grid.txt", { create: true });
  await new Blob([bytes]).stream().pipeTo(await handle.createWritable());
  const samplers: Sampler[] = [];
  for (const file of [bytes, await handle.getFile()]) {
    if ((await meltFile(file)).melted.join() !== melt(grid).melted.join()) throw new Error("the file was misread");
    samplers.push(await samplerOf(() => meltFile(file), true));
  }
  return inTurn(samplers, rounds);
}
