import { BitRows } from "./bit-rows.js";
import { readGrid } from "./grids.js";
import { Kernel } from "./kernel.js";
import { type CellLimit, PER_CELL_OUTPUT } from "./limits.js";
import { readSource, solve } from "./melt.js";
import { checkOption, meltSettings } from "./options.js";
import { Places } from "./places.js";
import { readFile } from "./read/file.js";
import { Input } from "./read/input.js";
import { HUNGRY, type Steps } from "./steps.js";
import { nextChunk, openStream, type Stream } from "./streams.js";
import { nextTurn, turnIsOver } from "./turns.js";
import type {
  AsyncSource,
  MeltAsyncOptions,
  MeltOptions,
  MeltResult,
  Progress,
  Source,
  TimedMeltResult,
  Warning,
} from "./types.js";

// Each running call has its own Wasm instance, and Chromium holds only about 120. A stream may
// stall for ever, so no call waits for one: a stream that finds no place is read without Wasm first.
const forStreams = /* @__PURE__ */ new Places(16);
const forMemory = /* @__PURE__ */ new Places(16);

class Call {
  readonly #input = new Input();
  readonly #settings: Required<MeltOptions>;
  readonly #limit: CellLimit | undefined;
  readonly #signal: AbortSignal | undefined;
  readonly #onProgress: MeltAsyncOptions["onProgress"];
  readonly #stream: Stream | undefined;

  constructor(options: MeltAsyncOptions, stream: Stream | undefined) {
    this.#stream = stream;
    this.#settings = meltSettings(options, ["sides", "times", "signal", "onProgress"]);
    const { signal, onProgress } = options;
    checkOption(
      signal === undefined || typeof signal?.throwIfAborted === "function",
      "signal",
      "an AbortSignal",
      signal,
    );
    checkOption(onProgress === undefined || typeof onProgress === "function", "onProgress", "a function", onProgress);
    this.#limit = this.#settings.times ? PER_CELL_OUTPUT : undefined;
    this.#signal = signal;
    this.#onProgress = onProgress;
  }

  async meltInMemory(source: Source): Promise<MeltResult> {
    await forMemory.take(this.#signal);
    return this.#meltIn(forMemory, (kernel) => this.#read(readSource(source, kernel), kernel));
  }

  async meltStream(reader: typeof readFile): Promise<MeltResult> {
    if (forStreams.tryTake())
      return this.#meltIn(forStreams, (kernel) => this.#read(reader(this.#input, kernel), kernel));
    const rows = new BitRows(this.#limit);
    const warnings = await this.#read(reader(this.#input, rows), rows);
    await forMemory.take(this.#signal);
    return this.#meltIn(forMemory, async (kernel) => {
      await this.#drive(readGrid(rows, kernel), undefined);
      return warnings;
    });
  }

  /** Melts in a place that is already taken, and gives it back. */
  async #meltIn(places: Places, fill: (kernel: Kernel) => Promise<Warning[]>): Promise<MeltResult> {
    let kernel: Kernel | undefined;
    try {
      kernel = new Kernel(this.#limit);
      const result = await this.#drive(solve(kernel, this.#settings, await fill(kernel)), kernel);
      this.#report(kernel.progress());
      return result;
    } finally {
      kernel?.close();
      places.give();
    }
  }

  async #read(steps: Steps<Warning[]>, sink: Kernel | BitRows): Promise<Warning[]> {
    const warnings = await this.#drive(steps, sink);
    this.#report({ phase: "read", done: sink.height, total: sink.height });
    return warnings;
  }

  #report(progress: Progress): void {
    this.#onProgress?.(progress);
    this.#signal?.throwIfAborted();
  }

  async #drive<T>(steps: Steps<T>, watched: Kernel | BitRows | undefined): Promise<T> {
    for (;;) {
      this.#signal?.throwIfAborted();
      const step = steps.next();
      if (step.done) return step.value;
      if (turnIsOver()) {
        if (watched) this.#report(watched.progress());
        await nextTurn();
      }
      if (step.value === HUNGRY && this.#stream && !this.#signal?.aborted) {
        this.#input.feed(await nextChunk(this.#stream, this.#signal));
      }
    }
  }
}

/** Melts as `melt` does, but also from streams, and gives the event loop a turn about every 10 ms. */
export function meltAsync(source: AsyncSource, options: MeltAsyncOptions & { times: true }): Promise<TimedMeltResult>;
export function meltAsync(source: AsyncSource, options?: MeltAsyncOptions): Promise<MeltResult>;
export function meltAsync(source: AsyncSource, options: MeltAsyncOptions = {}): Promise<MeltResult> {
  return meltWithReader(source, options, readFile);
}

/** `meltAsync` with a reader of the caller's own for a stream. */
export async function meltWithReader(
  source: AsyncSource,
  options: MeltAsyncOptions,
  reader: typeof readFile,
): Promise<MeltResult> {
  const stream = openStream(source);
  try {
    const call = new Call(options, stream);
    return await (stream ? call.meltStream(reader) : call.meltInMemory(source as Source));
  } finally {
    stream?.release();
  }
}
