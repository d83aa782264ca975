import type { Turns } from "./turns.js";

/** Holds a call weakly, where that can be done. */
export interface Permit {
  deref(): Turns | undefined;
}

/** The longest that a waiting call goes without looking for permits that have lapsed. */
const MOST_NAP_MS = 10_000;

/**
 * A fixed number of permits, given out in the order in which they were asked for.
 * A call that will never resume cannot give its own back, so that one lapses.
 */
export class Permits {
  readonly #held = new Set<Permit>();
  /** The queue: each call, and how to hand it a permit. */
  readonly #waiting = new Map<Turns, (permit: Permit) => void>();

  constructor(readonly count: number) {}

  tryAcquire(call: Turns): Permit | undefined {
    this.#serveQueue();
    return this.#held.size < this.count ? this.#permitFor(call) : undefined;
  }

  /** Waits to be handed a permit. Since no release may ever come, it also looks for lapsed ones, ever more rarely. */
  async acquire(call: Turns): Promise<Permit> {
    let permit = this.tryAcquire(call);
    if (permit) return permit;
    const handed = new Promise((resolve) => {
      this.#waiting.set(call, (given) => {
        permit = given;
        resolve(given);
      });
    });
    try {
      for (let ms = this.#waiting.size; !permit; ms = this.#serveQueue() ? 0 : 2 * ms + 1) {
        ms = Math.min(ms, MOST_NAP_MS);
        if ((await call.nap(ms, handed)) && !permit) await call.outlastDropped();
      }
      return permit;
    } catch (error) {
      this.#waiting.delete(call);
      if (permit) this.release(permit);
      throw error;
    }
  }

  release(permit: Permit): void {
    this.#held.delete(permit);
    this.#serveQueue();
  }

  /** Hands each free or lapsed permit to the head of the queue, so that no newcomer gets it. Returns whether it did. */
  #serveQueue(): boolean {
    for (const permit of this.#held) if (permit.deref()?.isDropped ?? true) this.#held.delete(permit);
    const before = this.#waiting.size;
    while (this.#held.size < this.count && this.#waiting.size > 0) {
      const [[call, hand]] = this.#waiting;
      this.#waiting.delete(call);
      call.expectToResume();
      hand(this.#permitFor(call));
    }
    return this.#waiting.size < before;
  }

  #permitFor(call: Turns): Permit {
    // A call that is dropped while it waits for its stream shows that only by being collected.
    const permit = typeof WeakRef === "function" ? new WeakRef(call) : { deref: () => call };
    this.#held.add(permit);
    return permit;
  }
}
