// Joins the readers to the core.

import { meltInTurns } from "./async/call.js";
import { IMAGE_OPTIONS, meltSettings } from "./base/options.js";
import { finish } from "./base/steps.js";
import type {
  Asking,
  AsyncSource,
  ImageOptions,
  MeltAsyncOptions,
  MeltOptions,
  MeltResult,
  ResultFor,
  Source,
} from "./base/types.js";
import { withKernel } from "./core/kernel.js";
import { solve } from "./core/melt.js";
import { readSource } from "./read/source.js";

/** Melts a grid, or a file's text or bytes, and says how long that takes. */
export function melt<O extends MeltOptions & ImageOptions & Asking>(source: Source, options: O): ResultFor<O>;
export function melt(source: Source, options?: MeltOptions & ImageOptions): MeltResult;
export function melt(source: Source, options: MeltOptions & ImageOptions = {}): MeltResult {
  const settings = meltSettings(options, IMAGE_OPTIONS);
  return withKernel(settings.limit, (kernel) =>
    finish(solve(kernel, settings, finish(readSource(source, kernel, options)))),
  );
}

/** Melts as `melt` does, but also from streams, and gives the event loop a turn about every 10 ms. */
export function meltAsync<O extends MeltAsyncOptions & Asking>(source: AsyncSource, options: O): Promise<ResultFor<O>>;
export function meltAsync(source: AsyncSource, options?: MeltAsyncOptions): Promise<MeltResult>;
export function meltAsync(source: AsyncSource, options: MeltAsyncOptions = {}): Promise<MeltResult> {
  return meltInTurns(source, options, readSource);
}
