// One asynchronous melt: its permit, its turns and its progress.

import { type LengthGuard, lengthGuard } from "../base/contents.js";
import { checkCallback, checkSignal, IMAGE_OPTIONS, meltSettings, type Settings } from "../base/options.js";
import { isPromise, type Steps } from "../base/steps.js";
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
import { Input } from "../read/input.js";
import { Abort } from "./abort.js";
import { type Permit, Permits } from "./permits.js";
import { inputOf, openStream } from "./streams.js";
import { Turns } from "./turns.js";

// Each running call has its own Wasm instance, and Chromium holds only about 120. A stream may
// stall for ever, so no call waits for one: a stream that gets no permit is read without Wasm first.
const forStreams = /* @__PURE__ */ new Permits(16);
const forMemory = /* @__PURE__ */ new Permits(16);
/** How long a finished melt waits to hear whether an async `onProgress` fails. That may be waiting for the result. */
const REPORT_MS = 1000;

/** Sends a source's rows to `sink`. A stream comes as an Input. */
export type Reader = (source: Source | Input, sink: FileSink, options: ImageOptions) => Steps<Warning[]>;

/** Chooses the outputs in place of the options, once the grid's size is known. */
export interface Outputs {
  limit: Settings["limit"];
  forSize(cells: number): Partial<Settings>;
}

/** Puts the rows into the kernel. */
type Fill = (kernel: Kernel) => Promise<Warning[]>;

class Call {
  readonly #settings: Settings;
  readonly #options: MeltAsyncOptions;
  readonly #turns: Turns;
  /** What an async `onProgress` has returned, until it settles. */
  readonly #reports = new Set<Promise<unknown>>();

  constructor(
    options: MeltAsyncOptions,
    readonly reader: Reader,
    readonly outputs?: Outputs,
  ) {
    this.#settings = meltSettings(options, [...IMAGE_OPTIONS, "signal", "onProgress"]);
    if (outputs) this.#settings.limit = outputs.limit;
    const { signal, onProgress, threshold, invert, mask, alpha, background, tolerance } = options;
    this.#options = { onProgress, threshold, invert, mask, alpha, background, tolerance };
    checkSignal(signal);
    checkCallback("onProgress", onProgress);
    this.#turns = new Turns(new Abort(signal));
  }

  /** Melts a stream, which comes as an Input, or a source that is all in memory. */
  async melt(source: Source | Input): Promise<MeltResult> {
    this.#turns.abort.check();
    const result = await (source instanceof Input ? this.#meltStream(source) : this.#meltFromMemory(source));
    if (this.#reports.size > 0) await this.#turns.nap(REPORT_MS, Promise.all(this.#reports));
    this.#turns.abort.check();
    return result;
  }

  #meltFromMemory(source: Source): Promise<MeltResult> {
    const guard = lengthGuard(source);
    return this.#meltWhenPermitted((kernel) => this.#read(source, kernel, guard));
  }

  async #meltStream(input: Input): Promise<MeltResult> {
    const permit = forStreams.tryAcquire(this.#turns);
    if (permit) return this.#meltWith(forStreams, permit, (kernel) => this.#read(input, kernel));
    const rows = new BitRows(this.#settings.limit);
    const warnings = await this.#read(input, rows);
    return this.#meltWhenPermitted(async (kernel) => {
      await this.#turns.run(rows.sendTo(kernel));
      return warnings;
    });
  }

  async #meltWhenPermitted(fill: Fill): Promise<MeltResult> {
    return this.#meltWith(forMemory, await forMemory.acquire(this.#turns), fill);
  }

  async #meltWith(permits: Permits, permit: Permit, fill: Fill): Promise<MeltResult> {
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
      permits.release(permit);
    }
  }

  async #read(source: Source | Input, sink: Kernel | BitRows, guard?: LengthGuard): Promise<Warning[]> {
    const reading = this.reader(source, sink, this.#options);
    const warnings = await this.#watch(guard?.(reading) ?? reading, sink);
    this.#report({ phase: "read", done: sink.height, total: sink.height });
    return warnings;
  }

  #watch<T>(steps: Steps<T>, watched: Kernel | BitRows): Promise<T> {
    return this.#turns.run(steps, () => this.#report(watched.progress()));
  }

  #report(progress: Progress): void {
    const { abort } = this.#turns;
    const returned: unknown = this.#options.onProgress?.(progress);
    if (isPromise(returned)) {
      const report = Promise.resolve(returned).catch((error) => abort.trigger(error));
      this.#reports.add(report);
      report.then(() => this.#reports.delete(report));
    }
    abort.check();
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
    return await new Call(options, reader, outputs).melt(stream ? inputOf(stream) : (source as Source));
  } finally {
    stream?.release();
  }
}
