// The one wanted state, a grid and a rule, and the work toward its result. Every control changes
// what is wanted, and none starts or stops a melt by itself.

import { History, type Source } from "./history.js";
import { type Job, startJob, stopAllJobs } from "./jobs.js";
import type { Failure, Scene, Sides } from "./messages.js";

export interface Shown {
  source: Source;
  sides: Sides;
  scene: Scene;
}

export class State extends EventTarget {
  readonly history = new History();
  sides: Sides = 2;
  /** The last result, which is on the board. */
  shown: Shown | undefined;
  /** The last failure, until the next wish. */
  failure: { message: string; noteId: string } | undefined;
  /** Set during a stroke, when what is wanted is not known yet. */
  private held = false;
  private job: Job<unknown> | undefined;

  /** Whether the board shows the result of what is wanted. */
  get settled(): boolean {
    return !this.held && this.shown?.source === this.history.current && this.shown?.sides === this.sides;
  }

  want(source: Source | undefined, sides = this.sides): void {
    if (source) this.history.add(source);
    this.sides = sides;
    this.failure = undefined;
    this.work();
  }

  /** Undoes with -1, and redoes with 1. */
  move(steps: number): void {
    if (this.held || !this.history.canMove(steps)) return;
    this.history.move(steps);
    this.want(undefined);
  }

  hold(held: boolean): void {
    this.held = held;
    this.work();
  }

  /** Wants the last result again. A stroke that was still melting can be redone. */
  cancel(): void {
    this.dispatchEvent(new Event("cancel"));
    stopAllJobs();
    this.goBack();
  }

  report(message: string, noteId: string): void {
    this.failure = { message, noteId };
    this.dispatchEvent(new Event("change"));
  }

  /** The result of what is wanted, once there is one. Undefined if the user cancels first. */
  async result(): Promise<Shown | undefined> {
    const listening = new AbortController();
    const settled = await new Promise((resolve) => {
      if (this.settled) resolve(true);
      this.addEventListener("change", () => this.settled && resolve(true), listening);
      this.addEventListener("cancel", () => resolve(false), listening);
    });
    listening.abort();
    return settled ? this.shown : undefined;
  }

  private goBack(): void {
    this.history.moveTo(this.shown?.source);
    this.sides = this.shown?.sides ?? this.sides;
    this.work();
  }

  private async work(): Promise<void> {
    const { sides, history } = this;
    const source = history.current;
    this.job?.stop();
    this.dispatchEvent(new Event("change"));
    if (!source || this.settled || this.held) return;
    const job = startJob("Reading", "melt", source.origin, sides);
    this.job = job;
    try {
      const result = await job.result;
      if (!result) return;
      if ("file" in source.origin && !result.isImage) source.picture = undefined;
      source.origin = { packed: result.packed };
      source.warnings ??= result.warnings;
      history.confirm();
      this.shown = { source, sides, scene: result.scene };
      this.dispatchEvent(new Event("change"));
    } catch (failure) {
      this.failure = { message: (failure as Failure).message, noteId: source.noteId };
      // Bad input gives way to whatever was wanted before it.
      if ("packed" in source.origin) this.goBack();
      else {
        history.drop();
        this.work();
      }
      source.onFailure?.(failure as Failure);
    }
  }
}

export const state = new State();
