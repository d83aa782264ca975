/**
 * Work that pauses now and then, so that one piece of code serves `melt` and `meltAsync`.
 * It yields nothing for a plain pause, and a promise when it cannot go on until that settles.
 */
export type Steps<T = void> = Generator<Promise<unknown> | undefined, T, void>;

/** The `await` of steps. Only work that is driven asynchronously may use it. */
export function* wait<T>(promise: Promise<T>): Steps<T> {
  let result: T | undefined;
  yield promise.then((value) => {
    result = value;
  });
  return result as T;
}

/** Runs work that waits for nothing to its end. */
export function finish<T>(steps: Steps<T>): T {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

export function isPromise(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === "function";
}
