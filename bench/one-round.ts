// Times a suite in two builds, in turn, and prints each case's two times as JSON.
// Usage: one-round SUITE FIRST_MODULE SECOND_MODULE

import { pathToFileURL } from "node:url";
import { inTurn, median, samplerOf } from "../src/bench/timing.js";
import { SUITES } from "./cases.js";
import { checkAnswer } from "./measure.js";

const PAIRS = 6;
/** A call on this many cells takes so long that it needs no warming up, and is timed once. */
const HUGE = 2 ** 28;

const [name, ...paths] = process.argv.slice(2);
const { grids, options } = SUITES[name];
const builds: typeof import("cheese-melt")[] = [];
for (const path of paths) builds.push(await import(pathToFileURL(path).href));

const times: number[][] = [];
for (const make of Object.values(grids)) {
  const grid = make();
  const firstCalls = builds.map(({ melt }) => {
    const start = performance.now();
    const { melted, times } = melt(grid, options);
    return { ms: performance.now() - start, answer: [melted, times] };
  });
  checkAnswer(firstCalls[0].answer, firstCalls[1].answer);
  if (grid.data.length >= HUGE) times.push(firstCalls.map(({ ms }) => ms));
  else {
    const samplers = [];
    for (const { melt } of builds) samplers.push(await samplerOf(() => melt(grid, options)));
    times.push((await inTurn(samplers, PAIRS)).map(median));
  }
}
console.log(JSON.stringify(times));
