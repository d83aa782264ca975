import { isDeepStrictEqual } from "node:util";
import { type Sampler, samplerOf } from "../src/bench/timing.js";

export function checkAnswer(actual: unknown, expected: unknown): void {
  if (!isDeepStrictEqual(actual, expected)) throw new Error("two solvers disagree, so no time is reported");
}

/** A sampler for `call`, once its answer is seen to be `expected`. */
export async function checked<T>(call: () => T | Promise<T>, expected: T): Promise<Sampler> {
  const answer = call();
  checkAnswer(await answer, expected);
  return samplerOf(call, answer instanceof Promise);
}

/** Round by round. */
export function ratios(above: number[], below: number[]): number[] {
  return above.map((value, round) => value / below[round]);
}

/** Millions of cells a second, round by round. */
export function throughputs(cells: number, ms: number[]): number[] {
  return ms.map((each) => cells / each / 1000);
}
