// Joins the readers to the core.

import { meltInTurns } from "./async/call.js";
import { IMAGE_OPTIONS, meltSettings } from "./base/options.js";
import { finish } from "./base/steps.js";
import type {
  AsyncSource,
  MeltAsyncOptions,
  MeltOptions,
  MeltResult,
  Source,
  TimedMeltResult,
  WithLeft,
  WithOverview,
} from "./base/types.js";
import { withKernel } from "./core/kernel.js";
import { solve } from "./core/melt.js";
import { readSource } from "./read/source.js";

/** Melts a grid, or a file's text or bytes, and says how long that takes. */
export function melt(
  source: Source,
  options: MeltOptions & { times: true; overview: true },
): TimedMeltResult & WithOverview;
export function melt(source: Source, options: MeltOptions & { times: true }): TimedMeltResult;
export function melt(source: Source, options: MeltOptions & { overview: true }): MeltResult & WithOverview;
export function melt(source: Source, options: MeltOptions & { until: number }): MeltResult & WithLeft;
export function melt(source: Source, options?: MeltOptions): MeltResult;
export function melt(source: Source, options: MeltOptions = {}): MeltResult {
  const settings = meltSettings(options, IMAGE_OPTIONS);
  return withKernel(settings.limit, (kernel) =>
    finish(solve(kernel, settings, finish(readSource(source, kernel, options)))),
  );
}

/** Melts as `melt` does, but also from streams, and gives the event loop a turn about every 10 ms. */
export function meltAsync(
  source: AsyncSource,
  options: MeltAsyncOptions & { times: true; overview: true },
): Promise<TimedMeltResult & WithOverview>;
export function meltAsync(source: AsyncSource, options: MeltAsyncOptions & { times: true }): Promise<TimedMeltResult>;
export function meltAsync(
  source: AsyncSource,
  options: MeltAsyncOptions & { overview: true },
): Promise<MeltResult & WithOverview>;
export function meltAsync(
  source: AsyncSource,
  options: MeltAsyncOptions & { until: number },
): Promise<MeltResult & WithLeft>;
export function meltAsync(source: AsyncSource, options?: MeltAsyncOptions): Promise<MeltResult>;
export function meltAsync(source: AsyncSource, options: MeltAsyncOptions = {}): Promise<MeltResult> {
  return meltInTurns(source, options, readSource);
}
