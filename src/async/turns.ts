// Shares the thread between the event loop and every running `meltAsync`.

const TURN_MS = 10;

let deadline = 0;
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

/** Whether calls, taken together, have held the thread for long enough. */
export function turnIsOver(): boolean {
  return performance.now() >= deadline;
}

/** Waits in line. The event loop runs before each turn, however many calls are waiting. */
export function nextTurn(): Promise<void> {
  last = last.then(nextTask).then(() => {
    deadline = performance.now() + TURN_MS;
  });
  return last;
}
