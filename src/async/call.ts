// One asynchronous melt: its permit, its turns and its progress.

import { checkOption, IMAGE_OPTIONS, meltSettings, type Settings } from "../base/options.js";
import type { Steps } from "../base/steps.js";
import type {
  AsyncSource,
  ImageOptions,
  MeltAsyncOptions,
  MeltResult,
  Progress,
  Source,
  Warning,
} from "../base/types.js";
import { Kernel } from "../core/kernel.js";
import { solve } from "../core/melt.js";
import { BitRows } from "../grid/bit-rows.js";
import type { FileSink } from "../grid/sink.js";
import type { Input } from "../read/input.js";
import { drive } from "./drive.js";
import { Semaphore } from "./semaphore.js";
import { inputOf, openStream } from "./streams.js";

// Each running call has its own Wasm instance, and Chromium holds only about 120. A stream may
// stall for ever, so no call waits for one: a stream that gets no permit is read without Wasm first.
const forStreams = /* @__PURE__ */ new Semaphore(16);
const forMemory = /* @__PURE__ */ new Semaphore(16);

/** Sends a source's rows to `sink`. A stream comes as an Input. */
export type Reader = (source: Source | Input, sink: FileSink, options: ImageOptions) => Steps<Warning[]>;

/** Chooses the outputs in place of the options, once the grid's size is known. */
export interface Outputs {
  limit: Settings["limit"];
  forSize(cells: number): Partial<Settings>;
}

class Call {
  readonly #settings: Settings;
  readonly #options: MeltAsyncOptions;

  constructor(
    options: MeltAsyncOptions,
    readonly reader: Reader,
    readonly outputs?: Outputs,
  ) {
    this.#settings = meltSettings(options, [...IMAGE_OPTIONS, "signal", "onProgress"]);
    if (outputs) this.#settings.limit = outputs.limit;
    const { signal, onProgress, threshold, invert, mask } = options;
    this.#options = { signal, onProgress, threshold, invert, mask };
    const isSignal = typeof signal?.throwIfAborted === "function";
    checkOption(signal === undefined || isSignal, "signal", "an AbortSignal", signal);
    checkOption(onProgress === undefined || typeof onProgress === "function", "onProgress", "a function", onProgress);
  }

  async meltInMemory(source: Source): Promise<MeltResult> {
    await forMemory.acquire(this.#options.signal);
    return this.#meltWith(forMemory, (kernel) => this.#read(source, kernel));
  }

  async meltStream(input: Input): Promise<MeltResult> {
    if (forStreams.tryAcquire()) return this.#meltWith(forStreams, (kernel) => this.#read(input, kernel));
    const rows = new BitRows(this.#settings.limit);
    const warnings = await this.#read(input, rows);
    await forMemory.acquire(this.#options.signal);
    return this.#meltWith(forMemory, async (kernel) => {
      await drive(rows.sendTo(kernel), this.#options.signal);
      return warnings;
    });
  }

  /** Melts under a permit that is already held, and releases it. */
  async #meltWith(semaphore: Semaphore, fill: (kernel: Kernel) => Promise<Warning[]>): Promise<MeltResult> {
    let kernel: Kernel | undefined;
    try {
      kernel = new Kernel(this.#settings.limit);
      const warnings = await fill(kernel);
      const settings = { ...this.#settings, ...this.outputs?.forSize(kernel.width * kernel.height) };
      const result = await this.#watch(solve(kernel, settings, warnings), kernel);
      this.#report(kernel.progress());
      return result;
    } finally {
      kernel?.close();
      semaphore.release();
    }
  }

  async #read(source: Source | Input, sink: Kernel | BitRows): Promise<Warning[]> {
    const warnings = await this.#watch(this.reader(source, sink, this.#options), sink);
    this.#report({ phase: "read", done: sink.height, total: sink.height });
    return warnings;
  }

  #watch<T>(steps: Steps<T>, watched: Kernel | BitRows): Promise<T> {
    return drive(steps, this.#options.signal, () => this.#report(watched.progress()));
  }

  #report(progress: Progress): void {
    this.#options.onProgress?.(progress);
    this.#options.signal?.throwIfAborted();
  }
}

/** Melts a source in turns. A stream is released however that ends. */
export async function meltInTurns(
  source: AsyncSource,
  options: MeltAsyncOptions,
  reader: Reader,
  outputs?: Outputs,
): Promise<MeltResult> {
  const stream = openStream(source);
  try {
    const call = new Call(options, reader, outputs);
    return await (stream ? call.meltStream(inputOf(stream)) : call.meltInMemory(source as Source));
  } finally {
    stream?.release();
  }
}
