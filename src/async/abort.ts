// Many calls may share a signal, and Node warns at its eleventh listener, so each signal gets only one.
const waiting = /* @__PURE__ */ new WeakMap<AbortSignal, Set<() => void>>();

/** Calls `action` if the signal aborts later. Returns a function that withdraws it. */
export function onAbort(signal: AbortSignal | undefined, action: () => void): () => void {
  if (!signal) return () => {};
  const actions = waiting.get(signal) ?? new Set();
  if (!waiting.has(signal)) {
    waiting.set(signal, actions);
    signal.addEventListener("abort", () => {
      for (const each of actions) each();
    });
  }
  actions.add(action);
  return () => actions.delete(action);
}

/** Settles as `promise` does, unless the signal aborts first. */
export function untilAborted<T>(promise: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return promise;
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    promise.finally(onAbort(signal, abort)).then(resolve, reject);
    if (signal.aborted) abort();
  });
}
