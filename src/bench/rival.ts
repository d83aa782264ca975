// A user's own solver, held to the right answer for as long as it is timed.

import type { Abort } from "../async/abort.js";
import { CheeseError, plural, show } from "../base/errors.js";
import { isPromise } from "../base/steps.js";
import type { GridLike, MeltResult } from "../base/types.js";
import { melt } from "../core/melt.js";
import { type Sampler, samplerOf } from "./timing.js";

/** A solver of your own. It gives the hours, and `times` in a race with them, and leaves the grid as it is. */
export type Rival<Form = GridLike> = (
  grid: Form,
) =>
  | number
  | { hours: number; times?: ArrayLike<number> | undefined }
  | PromiseLike<number | { hours: number; times?: ArrayLike<number> | undefined }>;

/** A rival has broken its contract. The command tells this from a wrong flag, which has the same code. */
export class WrongRival extends CheeseError {
  constructor(fault: string) {
    super("BAD_OPTION", `the rival ${fault}`);
  }
}

function checkAnswer(answer: unknown, expected: number, isFirst: boolean): void {
  const hours = typeof answer === "object" && answer !== null && "hours" in answer ? answer.hours : answer;
  if (hours === expected) return;
  if (isPromise(answer)) {
    // Nothing will wait for it, so its rejection would be unhandled.
    answer.then(undefined, () => {});
    throw new WrongRival("gave a promise, though its first answer was none. Have it give one always, or never.");
  }
  if (typeof hours !== "number") {
    throw new WrongRival(`gave ${show(hours)}. It must return the hours as a number, or an object with hours.`);
  }
  const disagreement = `gave ${plural(hours, "hour")}, but the right answer is ${expected}`;
  if (isFirst) throw new WrongRival(`${disagreement}, so it was not timed`);
  throw new WrongRival(`${disagreement}. It was right at first, so reset whatever it keeps from one call to the next.`);
}

function checkTimes(answer: unknown, { width, times: expected }: MeltResult): void {
  if (!expected) return;
  const { times } = Object(answer);
  if (times?.length !== expected.length) {
    throw new WrongRival(
      "did not give one hour for each cell. Have it return { hours, times }, or race without times.",
    );
  }
  const i = expected.findIndex((hour, cell) => hour !== times[cell]);
  if (i < 0) return;
  throw new WrongRival(
    `gave ${show(times[i])} in times at x ${i % width}, y ${Math.floor(i / width)}, not ${expected[i]}`,
  );
}

/** Returns a check that the grid still has the cells that it has now. */
function watchCells(grid: GridLike): () => void {
  const bitsNow = (): Uint8Array => melt(grid, { until: 0 }).left.bits;
  const before = bitsNow();
  const isSame = (): boolean => {
    try {
      const now = bitsNow();
      return now.length === before.length && now.every((byte, i) => byte === before[i]);
    } catch {
      // What the rival left is no longer a grid at all.
      return false;
    }
  };
  return () => {
    if (!isSame())
      throw new WrongRival("changed the grid that it was given. Have it copy the grid, and melt the copy.");
  };
}

/** Checks a rival, and then gives a sampler for it. `checkAfter` makes the checks that are too slow to be timed. */
export async function enterRival<Form extends GridLike>(
  rival: Rival<Form>,
  grid: Form,
  expected: MeltResult,
  abort: Abort,
): Promise<{ sampler: Sampler; checkAfter(): void }> {
  const checkGrid = watchCells(grid);
  const first = rival(grid);
  let latest: unknown = await abort.wait(Promise.resolve(first));
  const checkAfter = (): void => {
    checkTimes(latest, expected);
    checkGrid();
  };
  checkAnswer(latest, expected.hours, true);
  checkAfter();

  const isAsync = isPromise(first);
  const check = (answer: unknown): void => {
    latest = answer;
    checkAnswer(answer, expected.hours, false);
  };
  // tinybench would turn whatever is thrown into an Error, so this ends the wait with the thing itself.
  const fail = (error: unknown): never => {
    abort.trigger(error);
    throw error;
  };
  const call = (): unknown => {
    try {
      const answer = rival(grid);
      return isAsync ? Promise.resolve(answer).then(check).catch(fail) : check(answer);
    } catch (error) {
      return fail(error);
    }
  };
  const sampler = await abort.wait(samplerOf(call, isAsync));
  return { sampler: () => abort.wait(sampler()), checkAfter };
}
