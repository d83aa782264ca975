import type { Turns } from "./turns.js";

/** Holds a call weakly, where that can be done. */
export interface Permit {
  deref(): Turns | undefined;
}

/** A call's place in the queue. */
interface Place {
  wake?: (value?: unknown) => void;
}

/** A fixed number of permits. A call that will never resume cannot give its own back, so that one lapses. */
export class Permits {
  readonly #held = new Set<Permit>();
  readonly #waiting = new Set<Place>();

  constructor(readonly count: number) {}

  tryAcquire(call: Turns): Permit | undefined {
    for (const permit of this.#held) if (permit.deref()?.isDropped ?? true) this.#held.delete(permit);
    if (this.#held.size >= this.count) return undefined;
    // A call that is dropped while it waits for its stream shows that only by being collected.
    const permit = typeof WeakRef === "function" ? new WeakRef(call) : { deref: () => call };
    this.#held.add(permit);
    return permit;
  }

  /** Waits to be woken by a release. Since that may never come, it also looks for itself, ever more rarely. */
  async acquire(call: Turns): Promise<Permit> {
    const place: Place = {};
    try {
      for (let ms = this.#waiting.size; ; ms = 2 * ms + 1) {
        const permit = this.tryAcquire(call);
        if (permit) return permit;
        this.#waiting.add(place);
        const woken = new Promise((resolve) => {
          place.wake = resolve;
        });
        if (await call.nap(ms, woken)) await call.outlastDropped();
      }
    } finally {
      this.#waiting.delete(place);
      this.#wakeIfFree();
    }
  }

  release(permit: Permit): void {
    this.#held.delete(permit);
    this.#wakeIfFree();
  }

  #wakeIfFree(): void {
    if (this.#held.size >= this.count) return;
    const [first] = this.#waiting;
    this.#waiting.delete(first);
    first?.wake?.();
  }
}
