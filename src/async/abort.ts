// Many calls may share a signal, and Node warns at its eleventh listener, so each signal gets only one.
const waiting = /* @__PURE__ */ new WeakMap<AbortSignal, Set<Abort>>();

function abortAll(this: AbortSignal): void {
  for (const call of waiting.get(this) ?? []) call.trigger(this.reason);
}

/** Returns a function that stops listening. A signal from `AbortSignal.any` is not collected while it has a listener. */
function listen(signal: AbortSignal, call: Abort): () => void {
  const calls = waiting.get(signal) ?? new Set();
  waiting.set(signal, calls.add(call));
  if (calls.size === 1) signal.addEventListener("abort", abortAll);
  return () => {
    calls.delete(call);
    if (calls.size === 0) signal.removeEventListener("abort", abortAll);
  };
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
    const stopListening = this.signal && listen(this.signal, this);
    try {
      return await new Promise((resolve, reject) => {
        this.#rejectWait = reject;
        promise.then(resolve, reject);
        this.check();
      });
    } finally {
      stopListening?.();
    }
  }
}
