import { onAbort } from "./abort.js";

/** A fixed number of permits, handed out in order of asking. */
export class Semaphore {
  readonly #waiting = new Set<() => void>();
  #free: number;

  constructor(count: number) {
    this.#free = count;
  }

  tryAcquire(): boolean {
    if (this.#free === 0) return false;
    this.#free--;
    return true;
  }

  acquire(signal: AbortSignal | undefined): Promise<void> {
    signal?.throwIfAborted();
    if (this.tryAcquire()) return Promise.resolve();
    return new Promise((resolve, reject) => {
      const withdraw = onAbort(signal, () => {
        this.#waiting.delete(admit);
        reject(signal?.reason);
      });
      const admit = (): void => {
        withdraw();
        resolve();
      };
      this.#waiting.add(admit);
    });
  }

  release(): void {
    const [first] = this.#waiting;
    if (this.#waiting.delete(first)) first();
    else this.#free++;
  }
}
