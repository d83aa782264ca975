// Shares the thread between the event loop and every running `meltAsync`.
//
// A call may never resume: workerd drops a request that has ended, and a test may discard its fake timers.
// So calls share only the numbers below, and each waits for a task of its own. A round is one pass of the
// event loop. Every waiting call wakes in it, and the one that has waited longest takes the turn.

import type { Steps } from "../base/steps.js";
import { Abort } from "./abort.js";

const TURN_MS = 10;
/** What all calls together may take in a round. The spare time lets a small call finish beside a large one. */
const ROUND_MS = 15;
const OVERHEAD_MS = 0.5;
/** A call that is alive wakes in every round, give or take one. */
const MOST_ROUNDS_MISSED = 2;

let round = 0;
/** Milliseconds of work in this round. */
let spent = 0;
let lastStepEnd = 0;
let tickets = 0;
/** The oldest ticket that was shown in the last round, which has the turn, and the oldest so far in this one. */
let due = 0;
let nextDue = Number.POSITIVE_INFINITY;

function byMessage(task: () => void): void {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    task();
  };
  port2.postMessage(null);
}

export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    // In Bun, a MessageChannel loop would starve timers. In browsers, nested timers wait 4 ms.
    for (const queue of [globalThis.setImmediate, byMessage]) {
      try {
        if (queue) return void queue(resolve);
      } catch {
        // The edge runtime of Next.js has stubs that throw.
      }
    }
    setTimeout(resolve);
  });
}

function beginRound(): void {
  round++;
  spent = 0;
  due = nextDue;
  nextDue = Number.POSITIVE_INFINITY;
}

/** A short gap since the last step is the calls' own overhead. A longer one is the program's time, or idle. */
function countWork(start: number, end: number): void {
  const gap = Math.abs(start - lastStepEnd);
  spent += Math.abs(end - start) + (gap < OVERHEAD_MS ? gap : 0);
  lastStepEnd = end;
}

/** One call's share of the thread. */
export class Turns {
  #turnStart = performance.now();
  /** While it waits for a task, or has just been woken: the round in which that began. */
  #askedIn: number | undefined;

  constructor(readonly abort = new Abort()) {}

  /** Whether its task is so late that it will never come. */
  get isDropped(): boolean {
    return round - (this.#askedIn ?? round) > MOST_ROUNDS_MISSED;
  }

  /** Notes that it has been woken, so that it shows as dropped if it does not go on. */
  expectToResume(): void {
    this.#askedIn ??= round;
  }

  /** Runs work to its end, and calls `onTurn` after each turn. Work that is cut short runs its `finally` blocks. */
  async run<T>(steps: Steps<T>, onTurn?: () => void): Promise<T> {
    try {
      for (let before = performance.now(); ; ) {
        this.abort.check();
        const step = steps.next();
        const now = performance.now();
        countWork(before, now);
        if (step.done) return step.value;
        // Under fake timers the clock stands still, and then no turn ends.
        const isOver = now !== before && (Math.abs(now - this.#turnStart) >= TURN_MS || spent >= ROUND_MS);
        if (step.value) await this.abort.wait(step.value);
        if (isOver) {
          onTurn?.();
          await this.#nextTurn();
        }
        before = step.value || isOver ? performance.now() : now;
      }
    } finally {
      steps.return(undefined as T);
    }
  }

  /** Waits for `ms`, or until `woken` settles. Returns whether the time ran out with no round begun. */
  async nap(ms: number, woken: Promise<unknown>): Promise<boolean> {
    const askedIn = round;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const timeout = new Promise((resolve) => {
      timer = setTimeout(() => resolve(round === askedIn), ms);
    });
    const wasQuiet = await this.abort.wait(Promise.race([woken, timeout])).finally(() => clearTimeout(timer));
    this.#turnStart = performance.now();
    return wasQuiet === true;
  }

  /** Lets enough rounds pass for every dropped call to show as such. */
  async outlastDropped(): Promise<void> {
    for (let i = 0; i <= MOST_ROUNDS_MISSED; i++) await this.#nextRound();
  }

  async #nextRound(): Promise<void> {
    this.#askedIn = round;
    await this.abort.wait(nextTask());
    if (this.#askedIn === round) beginRound();
    this.#askedIn = undefined;
    this.#turnStart = performance.now();
  }

  async #nextTurn(): Promise<void> {
    const ticket = tickets++;
    // Others may have what is left of a turn, but only once it has begun.
    do {
      nextDue = Math.min(nextDue, ticket);
      await this.#nextRound();
    } while (ticket > due && (spent === 0 || spent >= TURN_MS));
  }
}
