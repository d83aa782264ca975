/**
 * Work that pauses now and then, so that one piece of code serves `melt` and `meltAsync`.
 * It yields nothing for a plain pause, and HUNGRY when it cannot go on without more of a stream.
 */
export type Steps<T = void> = Generator<typeof HUNGRY | undefined, T, void>;

export const HUNGRY = "hungry";

/** Runs work that reads no stream to its end. */
export function finish<T>(steps: Steps<T>): T {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
