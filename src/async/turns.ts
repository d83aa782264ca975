// Shares the thread between the event loop and every running `meltAsync`.

const TURN_MS = 10;

let turnStart = Number.NEGATIVE_INFINITY;
let last: Promise<void> = Promise.resolve();

function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    // In Node, a MessageChannel loop would starve timers. In browsers, nested timers wait 4 ms.
    if (typeof setImmediate === "function") setImmediate(resolve);
    else if (typeof MessageChannel === "function") {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => {
        port1.close();
        resolve();
      };
      port2.postMessage(null);
    } else setTimeout(resolve);
  });
}

/** Whether calls, taken together, have held the thread for long enough. A clock that is set back ends a turn too. */
export function turnIsOver(): boolean {
  return Math.abs(performance.now() - turnStart) >= TURN_MS;
}

/** Waits in line. The event loop runs before each turn, however many calls are waiting. */
export function nextTurn(): Promise<void> {
  last = last.then(nextTask).then(() => {
    turnStart = performance.now();
  });
  return last;
}
