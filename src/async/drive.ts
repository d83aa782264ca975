import type { Steps } from "../base/steps.js";
import { untilAborted } from "./abort.js";
import { nextTurn, turnIsOver } from "./turns.js";

/** Runs work to its end in turns, and calls `onTurn` after each. Work that is cut short runs its `finally` blocks. */
export async function drive<T>(steps: Steps<T>, signal?: AbortSignal, onTurn?: () => void): Promise<T> {
  try {
    for (;;) {
      signal?.throwIfAborted();
      const step = steps.next();
      if (step.done) return step.value;
      if (step.value) await untilAborted(step.value, signal);
      if (turnIsOver()) {
        onTurn?.();
        await nextTurn();
      }
    }
  } finally {
    steps.return(undefined as T);
  }
}
