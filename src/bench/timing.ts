// Timing that survives a coarse clock and a noisy machine: calls are timed in batches, and rivals in turn.

import { Bench } from "tinybench";

export interface Timing {
  medianMs: number;
  cellsPerSecond: number;
  /** How many batches of calls were timed. */
  samples: number;
}

/** Gives the time of one call, in ms. */
export type Sampler = () => Promise<number>;

/** Some browsers' clocks tick in whole milliseconds, which is a twentieth of this. */
const BATCH_MS = 20;
/** The fewest samples whose least and greatest make a 95% interval for their median. */
export const LEAST_ROUNDS = 6;

async function timeBatch(call: () => unknown, count: number, isAsync: boolean): Promise<number> {
  const bench = new Bench({ time: 0, iterations: 1, warmup: false, throws: true });
  const batch = isAsync
    ? async (): Promise<void> => {
        for (let i = 0; i < count; i++) await call();
      }
    : (): void => {
        for (let i = 0; i < count; i++) call();
      };
  const [{ result }] = await bench.add("batch", batch, { async: isAsync }).run();
  if (result.state !== "completed") throw new Error(`the timing ended as ${result.state}`);
  return result.latency.mean;
}

/** Warms `call` up. Each sample is then the mean of a batch, which grows until it is long enough to time. */
export async function samplerOf(call: () => unknown, isAsync = false): Promise<Sampler> {
  let count = 1;
  const sample = async (): Promise<number> => {
    for (;;) {
      const ms = await timeBatch(call, count, isAsync);
      if (ms >= BATCH_MS) return ms / count;
      count = Math.ceil((1.5 * count * BATCH_MS) / Math.max(1, ms));
    }
  };
  await sample();
  return sample;
}

/** Samples each rival in turn, there and back, so that a slow spell falls on all alike. Runs for `ms` at least. */
export async function inTurn(samplers: Sampler[], rounds: number, ms = 0): Promise<number[][]> {
  const samples = samplers.map((): number[] => []);
  const order = [...samplers.keys()];
  for (let round = 0, start = performance.now(); round < rounds || performance.now() - start < ms; round++) {
    for (const i of order) samples[i].push(await samplers[i]());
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

/** A 95% interval for the median, by the sign test, which assumes nothing about the noise. */
export function intervalOf(values: number[]): [low: number, high: number] {
  const { length } = values;
  const outside = Math.max(0, Math.floor((length - 1.96 * Math.sqrt(length) - 1) / 2));
  return [sorted(values)[outside], sorted(values)[length - 1 - outside]];
}
