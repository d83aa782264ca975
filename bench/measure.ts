import { isDeepStrictEqual } from "node:util";
import { timeCalls } from "../src/bench/timing.js";

const TIME_MS = 400;
/** A call this slow is timed by its first run alone. */
const SLOW_MS = 1500;

export function checkAnswer(actual: unknown, expected: unknown): void {
  if (!isDeepStrictEqual(actual, expected)) throw new Error("two solvers disagree, so no time is reported");
}

/** The median time of `call` in ms, once its answer is seen to be `expected`. */
export async function measure<T>(call: () => T, expected: T): Promise<number> {
  const start = performance.now();
  const answer = call();
  const first = performance.now() - start;
  checkAnswer(answer, expected);
  return first > SLOW_MS ? first : (await timeCalls(call, 0, TIME_MS)).medianMs;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export function geomean(values: number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}
