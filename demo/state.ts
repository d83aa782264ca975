// The one wanted state, and the work toward its result. Every control changes what is wanted, and none starts or
// stops a melt by itself.

import type { ImageOptions } from "cheese-melt";
import { type Entry, History, isRead } from "./history.js";
import { type Job, startJob, stopAllJobs } from "./jobs.js";
import type { Failure, Scene } from "./messages.js";

export interface Shown {
  entry: Entry;
  scene: Scene;
}

export type NewGrid = Pick<Entry, "name" | "origin"> & Partial<Entry>;

export class State extends EventTarget {
  private readonly history = new History();
  /** What has been wanted since the last answer, oldest first. It replaces nothing until the newest has its own. */
  private readonly pending: Entry[] = [];
  /** The last result, which is on the board. */
  shown: Shown | undefined;
  /** The last failure, until the next wish. */
  failure: { message: string; isPaste?: boolean } | undefined;
  /** Set during a stroke, when what is wanted is not known yet. */
  private held = false;
  private job: Job<unknown> | undefined;

  get wanted(): Entry | undefined {
    return this.pending.at(-1) ?? this.history.current;
  }

  get entries(): Entry[] {
    return [...this.history.entries, ...this.pending];
  }

  /** Whether the board shows the result of what is wanted. */
  get settled(): boolean {
    return !this.held && this.shown !== undefined && this.shown.entry === this.wanted;
  }

  /** The entry whose cells are on the board. A stroke or an undo shows at once, and another grid with its result. */
  get onBoard(): Entry | undefined {
    const lastRead = this.pending.filter(isRead).at(-1) ?? this.history.current;
    return lastRead?.family === this.shown?.entry.family ? lastRead : this.shown?.entry;
  }

  want(entry: Entry): void {
    this.pending.push(entry);
    this.failure = undefined;
    this.work();
  }

  /** Wants a new grid, with no image options. Unless it brings its own rule, it takes the one on show. */
  open(grid: NewGrid): void {
    this.want({ image: {}, family: {}, ...grid, sides: grid.sides ?? this.wanted?.sides ?? 2 });
  }

  change(changes: Partial<Entry>): void {
    if (this.wanted) this.want({ ...this.wanted, ...changes });
  }

  /** Reads the wanted image again, with these options. */
  reread(image: ImageOptions): void {
    const picture = this.wanted?.picture;
    if (picture) this.change({ origin: picture, image, doubts: undefined, onFailure: undefined });
  }

  canMove(steps: 1 | -1): boolean {
    return this.pending.length > 0 ? steps < 0 && this.entries.length > 1 : !!this.history.at(steps);
  }

  /** Undoes with -1, and redoes with 1. */
  move(steps: 1 | -1): void {
    if (this.held || !this.canMove(steps)) return;
    if (isRead(this.wanted)) {
      this.endPending();
      this.history.current = this.history.at(steps);
    } else this.pending.pop();
    this.failure = undefined;
    this.work();
  }

  hold(held: boolean): void {
    this.held = held;
    this.work();
  }

  /** Wants the last result again. A stroke that was still melting can be redone. */
  cancel(): void {
    this.dispatchEvent(new Event("cancel"));
    stopAllJobs();
    this.backToShown();
    this.work();
  }

  /** Shows a failure, or with none takes the last away. */
  report(message?: string): void {
    this.failure = message === undefined ? undefined : { message };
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

  /** Strokes and changes of rule go into the history. A grid that was never read is forgotten. */
  private endPending(): void {
    this.history.insert(this.pending.splice(0).filter(isRead));
  }

  /** Only a stroke is worth the loss of what could be redone, so a change of rule alone is forgotten. */
  private backToShown(): void {
    const { current } = this.history;
    if (!this.pending.some((entry) => isRead(entry) && entry.origin !== current?.origin)) this.pending.length = 0;
    this.endPending();
    if (this.shown) this.history.returnTo(this.shown.entry, current);
  }

  private async work(): Promise<void> {
    const entry = this.wanted;
    this.job?.stop();
    this.dispatchEvent(new Event("change"));
    if (!entry || this.settled || this.held) return;
    const { name, origin, sides, image, onFailure } = entry;
    const job = startJob("Reading", "melt", origin, sides, image);
    this.job = job;
    try {
      const result = await job.result;
      if (!result) return;
      const { packed, picture, doubts, scene } = result;
      if (!("bits" in origin))
        Object.assign(entry, { origin: packed, picture, doubts: [...(entry.doubts ?? []), ...doubts] });
      if (this.pending.length > 0) {
        this.endPending();
        this.history.prune();
      }
      this.shown = { entry, scene };
      this.dispatchEvent(new Event("change"));
    } catch (failure) {
      const { message } = failure as Failure;
      const isFile = origin instanceof Blob && !onFailure;
      this.failure = { message: isFile ? `Could not read ${name}: ${message}` : message, isPaste: !!onFailure };
      // Bad input gives way to whatever was wanted before it.
      if ("bits" in origin) this.backToShown();
      else this.pending.pop();
      this.work();
      onFailure?.(failure as Failure);
    }
  }
}

export const state = new State();
