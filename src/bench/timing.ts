import { Bench } from "tinybench";

export interface Timing {
  medianMs: number;
  cellsPerSecond: number;
  samples: number;
}

/** Times `call` for about `time` ms, and three times at least, after a warm-up. */
export async function timeCalls(call: () => unknown, cells: number, time: number): Promise<Timing> {
  const bench = new Bench({ time, iterations: 3, warmupTime: time / 5, warmupIterations: 1, throws: true });
  const [{ result }] = await bench.add("call", call, { async: false }).run();
  if (result.state !== "completed") throw new Error(`the timing ended as ${result.state}`);
  // A browser's coarse clock can read 0 for most short calls, and then only the mean says anything.
  const medianMs = result.latency.p50 || result.latency.mean;
  return { medianMs, cellsPerSecond: (cells * 1000) / medianMs, samples: result.latency.samplesCount };
}
