// Joins the readers to the core.

import { meltInTurns, type Reader } from "./async/call.js";
import { checkNames, IMAGE_OPTIONS, meltSettings } from "./base/options.js";
import type { Melts } from "./base/signatures.js";
import { finish } from "./base/steps.js";
import type {
  AsyncSource,
  Grid,
  HeldMelt,
  ImageOptions,
  MeltAsyncOptions,
  MeltOptions,
  MeltResult,
  Source,
  StartOptions,
  Warning,
} from "./base/types.js";
import { flood } from "./core/flood.js";
import { hold } from "./core/held.js";
import { withKernel } from "./core/kernel.js";
import { solve } from "./core/melt.js";
import { readSource } from "./read/source.js";

/** Melts a grid, or a file's text or bytes, and says how long that takes. */
export const melt = ((source: Source, options: MeltOptions = {}): MeltResult => {
  const settings = meltSettings(options, IMAGE_OPTIONS);
  return withKernel(settings.limit, (kernel) => {
    const warnings = finish(readSource(source, kernel, options));
    return finish(solve(kernel, settings, warnings));
  });
}) as Melts<Source, MeltOptions, "now">;

const readNowOrLater: Reader = (source, sink, options) =>
  readSource(source, sink, options, "Pass a file as text, bytes, a Blob or a stream, such as the body of a Response.");

/** Melts as `melt` does, but also from streams, and gives the event loop a turn about every 10 ms. */
export const meltAsync = ((source: AsyncSource, options: MeltAsyncOptions = {}): Promise<MeltResult> =>
  meltInTurns(source, options, readNowOrLater)) as Melts<AsyncSource, MeltAsyncOptions, "later">;

/** Starts a melt of anything that `melt` takes, to be stepped and looked at. */
export function startMelt(source: Source, options: StartOptions = {}): HeldMelt {
  return hold(options, IMAGE_OPTIONS, (kernel) => finish(readSource(source, kernel, options)));
}

/** Fills the holes of anything that `melt` takes: 1 marks cheese and sealed air. */
export function fillHoles(source: Source, options: ImageOptions = {}): Grid & { warnings: Warning[] } {
  checkNames(options, IMAGE_OPTIONS);
  return flood("the rest", (kernel) => readSource(source, kernel, options));
}
