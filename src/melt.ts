// Joins the readers to the core.

import { meltInTurns, type Reader } from "./async/call.js";
import { IMAGE_OPTIONS, meltSettings, readingLimit } from "./base/options.js";
import type {
  AsyncSource,
  GridWithWarnings,
  HeldMelt,
  MeltAsyncOptions,
  MeltOptions,
  Only,
  ReadOptions,
  ResultOf,
  Source,
  StartOptions,
} from "./base/types.js";
import { flood } from "./core/flood.js";
import { hold } from "./core/held.js";
import { solveNow } from "./core/melt.js";
import { readSource } from "./read/source.js";

/**
 * Melts a grid, pixels or a file's contents, and says how many hours that takes.
 * @throws `CheeseError` if the source cannot be read or is too large, or an option is wrong.
 * @example
 * const { hours, melted } = melt(["111", "101", "111"]);
 * console.log(hours, melted.join()); // 2 4,4
 */
export function melt<const Given = object>(source: Source, options = {} as Only<Given, MeltOptions>): ResultOf<Given> {
  const settings = meltSettings(options, IMAGE_OPTIONS);
  return solveNow(settings, (kernel) => readSource(source, kernel, options)) as ResultOf<Given>;
}

const readNowOrLater: Reader = (source, sink, options) =>
  readSource(source, sink, options, "Pass a file as text, bytes, a Blob or a stream.");

/**
 * Melts a grid, pixels, a file's contents or a stream, and gives the event loop a turn about every 10 ms.
 * @throws Rejects with a `CheeseError` if the source cannot be read or is too large, or an option is wrong.
 * An abort rejects with the signal's reason.
 * @example
 * const file = new Blob(["111\n101\n111\n"]);
 * const { hours } = await meltAsync(file, { signal: AbortSignal.timeout(60_000) });
 * console.log(hours); // 2
 */
export function meltAsync<const Given = object>(
  source: AsyncSource,
  options = {} as Only<Given, MeltAsyncOptions>,
): Promise<ResultOf<Given>> {
  return meltInTurns(source, options, readNowOrLater) as Promise<ResultOf<Given>>;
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
  return hold(options, IMAGE_OPTIONS, (kernel) => readSource(source, kernel, options));
}

/**
 * Fills the holes of a grid, pixels or a file's contents. In the result, 1 marks cheese and sealed air.
 * @throws `CheeseError` if the source cannot be read or is too large, or an option is wrong.
 * @example
 * console.log(fillHoles(["111", "101", "111"]).data.join("")); // 111111111
 */
export function fillHoles(source: Source, options: ReadOptions = {}): GridWithWarnings {
  return flood("the rest", readingLimit(options), (kernel) => readSource(source, kernel, options));
}
