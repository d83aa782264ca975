// Timing that survives a coarse clock and a noisy machine: calls are timed in batches, and rivals in turn.

import { Bench } from "tinybench";

/** How fast one solver was. */
export interface Timing {
  /** The time of one call in the median round, in ms. */
  medianMs: number;
  cellsPerSecond: number;
  /** How many rounds were timed. */
  samples: number;
}

/** Runs a round, and gives the mean time of a call in it, in ms. */
export type Sampler = () => Promise<number>;

/** Some browsers' clocks tick in whole milliseconds, which is a twentieth of a round. */
const ROUND_MS = 20;
const BATCH_MS = 4;
/** V8 optimises in the background, which takes about 100 ms of calls, and longer on a busy machine. */
const WARM_UP_MS = 250;
/** A clock that has not moved in so many calls, and then in so many readings, never will. */
const STILL = { calls: 16, readings: 2e6 };
/** The fewest samples whose least and greatest make a 95% interval for their median. */
export const LEAST_ROUNDS = 6;

function batchOf(call: () => unknown, count: number, isAsync: boolean): () => void | Promise<void> {
  if (isAsync) {
    return async () => {
      for (let i = 0; i < count; i++) await call();
    };
  }
  return () => {
    for (let i = 0; i < count; i++) call();
  };
}

function checkClock(): void {
  const start = performance.now();
  for (let i = 0; i < STILL.readings; i++) if (performance.now() !== start) return;
  throw new Error("the clock stands still, as under fake timers or in a deployed Worker, so nothing can be timed");
}

/** How many calls take long enough for the clock to see. */
async function batchSize(call: () => unknown, isAsync: boolean): Promise<number> {
  for (let count = 1; ; count *= 2) {
    const start = performance.now();
    await batchOf(call, count, isAsync)();
    const ms = performance.now() - start;
    if (ms >= BATCH_MS) return count;
    if (ms === 0 && count >= STILL.calls) checkClock();
  }
}

/** Has tinybench warm `call` up, and then run each round. */
export async function samplerOf(call: () => unknown, isAsync = false): Promise<Sampler> {
  const bench = new Bench({
    now: () => performance.now(),
    warmupTime: WARM_UP_MS,
    warmupIterations: 1,
    time: ROUND_MS,
    iterations: 1,
    throws: true,
  });
  const count = await batchSize(call, isAsync);
  const [task] = bench.add("batch", batchOf(call, count, isAsync), { async: isAsync }).tasks;
  await task.warmup();
  return async () => {
    task.reset();
    const { result } = await task.run();
    if (result.state !== "completed") throw new Error(`the timing ended as ${result.state}`);
    return result.latency.mean / count;
  };
}

/**
 * Samples each rival in turn, there and back, so that a slow spell falls on all alike. Runs for `ms` at least.
 * Before each sample, it waits for `pause`, which is given the share that is done.
 */
export async function inTurn(
  samplers: Sampler[],
  rounds: number,
  ms = 0,
  pause?: (share: number) => Promise<void>,
): Promise<number[][]> {
  const samples = samplers.map((): number[] => []);
  const order = [...samplers.keys()];
  const start = performance.now();
  const share = (round: number): number => Math.min(round / rounds, ms ? (performance.now() - start) / ms : 1);
  for (let round = 0; share(round) < 1; round++) {
    for (const i of order) {
      await pause?.(Math.min(1, share(round)));
      samples[i].push(await samplers[i]());
    }
    order.reverse();
  }
  return samples;
}

function sorted(values: number[]): number[] {
  return [...values].sort((a, b) => a - b);
}

export function median(values: number[]): number {
  const inOrder = sorted(values);
  return (inOrder[(values.length - 1) >> 1] + inOrder[values.length >> 1]) / 2;
}

/**
 * A 95% interval for the median, by the sign test. The noise may have any shape, but the rounds must be
 * independent. A slow spell that lasts for many rounds makes the interval too narrow.
 */
export function intervalOf(values: number[]): [low: number, high: number] {
  const { length } = values;
  const outside = Math.max(0, Math.floor((length - 1.96 * Math.sqrt(length) - 1) / 2));
  return [sorted(values)[outside], sorted(values)[length - 1 - outside]];
}

export function geomean(values: number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}
