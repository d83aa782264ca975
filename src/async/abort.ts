// Many calls may share a signal, and Node warns at its eleventh listener, so each signal gets only one.
const listening = /* @__PURE__ */ new WeakMap<AbortSignal, Set<Abort>>();

function listenersOf(signal: AbortSignal): Set<Abort> {
  const listeners = listening.get(signal) ?? new Set();
  if (!listening.has(signal)) {
    listening.set(signal, listeners);
    signal.addEventListener("abort", () => {
      for (const each of listeners) each.trigger(signal.reason);
    });
  }
  return listeners;
}

/** Ends one call early, whatever it is waiting for: when its signal aborts, or on `trigger`. */
export class Abort {
  #triggered: { reason: unknown } | undefined;
  #rejectWait: ((reason: unknown) => void) | undefined;

  constructor(readonly signal?: AbortSignal) {}

  trigger(reason: unknown): void {
    this.#triggered ??= { reason };
    this.#rejectWait?.(reason);
  }

  check(): void {
    if (this.#triggered) throw this.#triggered.reason;
    this.signal?.throwIfAborted();
  }

  /** Settles as `promise` does, unless the call is ended first. */
  async wait<T>(promise: Promise<T>): Promise<T> {
    const listeners = this.signal && listenersOf(this.signal).add(this);
    try {
      return await new Promise((resolve, reject) => {
        this.#rejectWait = reject;
        promise.then(resolve, reject);
        this.check();
      });
    } finally {
      listeners?.delete(this);
    }
  }
}
