// Joins the readers to the core.

import { meltInTurns, type Reader } from "./async/call.js";
import { checkNames, IMAGE_OPTIONS, meltSettings } from "./base/options.js";
import { finish } from "./base/steps.js";
import type {
  AsyncSource,
  GridWithWarnings,
  HeldMelt,
  ImageOptions,
  MeltAsyncOptions,
  MeltOptions,
  MeltResult,
  Source,
  StartOptions,
  TimedMeltResult,
  WithLeft,
  WithOverview,
} from "./base/types.js";
import { flood } from "./core/flood.js";
import { hold } from "./core/held.js";
import { withKernel } from "./core/kernel.js";
import { solve } from "./core/melt.js";
import { readSource } from "./read/source.js";

// Each function that melts has these overloads, since a generic one could not share an array with `meltBaseline`.

/** Melts a grid, pixels or a file's contents, and gives the melt hour of each cell and of each 16 × 16 block. */
export function melt(
  source: Source,
  options: MeltOptions & { times: true; overview: true },
): TimedMeltResult & WithOverview;
/** Melts a grid, pixels or a file's contents, and gives each cell's melt hour in `times`. */
export function melt(source: Source, options: MeltOptions & { times: true }): TimedMeltResult;
/** Melts a grid, pixels or a file's contents, and gives each 16 × 16 block's melt hour in `overview`. */
export function melt(source: Source, options: MeltOptions & { overview: true }): MeltResult & WithOverview;
/** Melts a grid, pixels or a file's contents, and gives the cheese that is `left` after hour `until`. */
export function melt(source: Source, options: MeltOptions & { until: number }): MeltResult & WithLeft;
/**
 * Melts a grid, pixels or a file's contents, and says how many hours that takes.
 * @throws `CheeseError` if the source cannot be read or is too large, or an option is wrong.
 * @example
 * const { hours, melted } = melt(["111", "101", "111"]);
 * console.log(hours, melted.join()); // 2 4,4
 */
export function melt(source: Source, options?: MeltOptions): MeltResult;
export function melt(source: Source, options: MeltOptions = {}): MeltResult {
  const settings = meltSettings(options, IMAGE_OPTIONS);
  return withKernel(settings.limit, (kernel) => {
    const warnings = finish(readSource(source, kernel, options));
    return finish(solve(kernel, settings, warnings));
  });
}

const readNowOrLater: Reader = (source, sink, options) =>
  readSource(source, sink, options, "Pass a file as text, bytes, a Blob or a stream, such as the body of a Response.");

/** Melts a source or a stream without blocking, and gives the melt hour of each cell and of each 16 × 16 block. */
export function meltAsync(
  source: AsyncSource,
  options: MeltAsyncOptions & { times: true; overview: true },
): Promise<TimedMeltResult & WithOverview>;
/** Melts a source or a stream without blocking, and gives each cell's melt hour in `times`. */
export function meltAsync(source: AsyncSource, options: MeltAsyncOptions & { times: true }): Promise<TimedMeltResult>;
/** Melts a source or a stream without blocking, and gives each 16 × 16 block's melt hour in `overview`. */
export function meltAsync(
  source: AsyncSource,
  options: MeltAsyncOptions & { overview: true },
): Promise<MeltResult & WithOverview>;
/** Melts a source or a stream without blocking, and gives the cheese that is `left` after hour `until`. */
export function meltAsync(
  source: AsyncSource,
  options: MeltAsyncOptions & { until: number },
): Promise<MeltResult & WithLeft>;
/**
 * Melts a grid, pixels, a file's contents or a stream, and gives the event loop a turn about every 10 ms.
 * @throws Rejects with a `CheeseError` if the source cannot be read or is too large, or an option is wrong.
 * An abort rejects with the signal's reason.
 * @example
 * const file = new Blob(["111\n101\n111\n"]);
 * const { hours } = await meltAsync(file, { signal: AbortSignal.timeout(60_000) });
 * console.log(hours); // 2
 */
export function meltAsync(source: AsyncSource, options?: MeltAsyncOptions): Promise<MeltResult>;
export function meltAsync(source: AsyncSource, options: MeltAsyncOptions = {}): Promise<MeltResult> {
  return meltInTurns(source, options, readNowOrLater);
}

/**
 * Starts a melt of a grid, pixels or a file's contents, to be stepped hour by hour and looked at.
 * @throws `CheeseError` if the source cannot be read or is too large, or an option is wrong.
 * @example
 * const cheese = startMelt(["111", "101", "111"]);
 * console.log(cheese.advance(), cheese.remaining); // 4 4
 * cheese.close();
 */
export function startMelt(source: Source, options: StartOptions = {}): HeldMelt {
  return hold(options, IMAGE_OPTIONS, (kernel) => finish(readSource(source, kernel, options)));
}

/**
 * Fills the holes of a grid, pixels or a file's contents. In the result, 1 marks cheese and sealed air.
 * @throws `CheeseError` if the source cannot be read or is too large, or an option is wrong.
 * @example
 * console.log(fillHoles(["111", "101", "111"]).data.join("")); // 111111111
 */
export function fillHoles(source: Source, options: ImageOptions = {}): GridWithWarnings {
  checkNames(options, IMAGE_OPTIONS);
  return flood("the rest", (kernel) => readSource(source, kernel, options));
}
