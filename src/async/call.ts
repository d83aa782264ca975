// One asynchronous melt: its permit, its turns and its progress.

import { checkOption, type Settings } from "../base/options.js";
import type { Steps } from "../base/steps.js";
import type { AsyncSource, MeltAsyncOptions, MeltResult, Progress, Source, Warning } from "../base/types.js";
import { Kernel } from "../core/kernel.js";
import { solve } from "../core/melt.js";
import { BitRows } from "../grid/bit-rows.js";
import { readGrid } from "../grid/grids.js";
import type { FileSink } from "../grid/sink.js";
import type { Input } from "../read/input.js";
import { drive } from "./drive.js";
import { Semaphore } from "./semaphore.js";
import { inputOf, openStream } from "./streams.js";

// Each running call has its own Wasm instance, and Chromium holds only about 120. A stream may
// stall for ever, so no call waits for one: a stream that gets no permit is read without Wasm first.
const forStreams = /* @__PURE__ */ new Semaphore(16);
const forMemory = /* @__PURE__ */ new Semaphore(16);

export const ASYNC_OPTIONS = ["signal", "onProgress"];

/** A call whose options have been checked. */
export interface Job extends Pick<MeltAsyncOptions, "signal" | "onProgress"> {
  settings: Settings;
  /** Sends the rows to `sink`. A stream comes as an Input. */
  read(source: Source | Input, sink: FileSink): Steps<Warning[]>;
}

class Call {
  constructor(readonly job: Job) {
    const { signal, onProgress } = job;
    const isSignal = typeof signal?.throwIfAborted === "function";
    checkOption(signal === undefined || isSignal, "signal", "an AbortSignal", signal);
    checkOption(onProgress === undefined || typeof onProgress === "function", "onProgress", "a function", onProgress);
  }

  async meltInMemory(source: Source): Promise<MeltResult> {
    await forMemory.acquire(this.job.signal);
    return this.#meltWith(forMemory, (kernel) => this.#read(source, kernel));
  }

  async meltStream(input: Input): Promise<MeltResult> {
    if (forStreams.tryAcquire()) return this.#meltWith(forStreams, (kernel) => this.#read(input, kernel));
    const rows = new BitRows(this.job.settings.limit);
    const warnings = await this.#read(input, rows);
    await forMemory.acquire(this.job.signal);
    return this.#meltWith(forMemory, async (kernel) => {
      await drive(readGrid(rows.toGrid(), kernel), this.job.signal);
      return warnings;
    });
  }

  /** Melts under a permit that is already held, and releases it. */
  async #meltWith(semaphore: Semaphore, fill: (kernel: Kernel) => Promise<Warning[]>): Promise<MeltResult> {
    let kernel: Kernel | undefined;
    try {
      kernel = new Kernel(this.job.settings.limit);
      const result = await this.#watch(solve(kernel, this.job.settings, await fill(kernel)), kernel);
      this.#report(kernel.progress());
      return result;
    } finally {
      kernel?.close();
      semaphore.release();
    }
  }

  async #read(source: Source | Input, sink: Kernel | BitRows): Promise<Warning[]> {
    const warnings = await this.#watch(this.job.read(source, sink), sink);
    this.#report({ phase: "read", done: sink.height, total: sink.height });
    return warnings;
  }

  #watch<T>(steps: Steps<T>, watched: Kernel | BitRows): Promise<T> {
    return drive(steps, this.job.signal, () => this.#report(watched.progress()));
  }

  #report(progress: Progress): void {
    this.job.onProgress?.(progress);
    this.job.signal?.throwIfAborted();
  }
}

/** Melts a source in turns. A stream is released however that ends, even if it is `plan` that throws. */
export async function meltInTurns(source: AsyncSource, plan: () => Job): Promise<MeltResult> {
  const stream = openStream(source);
  try {
    const call = new Call(plan());
    return await (stream ? call.meltStream(inputOf(stream)) : call.meltInMemory(source as Source));
  } finally {
    stream?.release();
  }
}
