import { readGrid } from "./grids.js";
import { Kernel } from "./kernel.js";
import { PER_CELL_OUTPUT } from "./limits.js";
import { meltSettings } from "./options.js";
import { isFileContents } from "./read/contents.js";
import { readFile } from "./read/file.js";
import { Input } from "./read/input.js";
import { finish, type Steps } from "./steps.js";
import type { Grid, GridLike, MeltOptions, MeltResult, Source, TimedMeltResult, Warning } from "./types.js";

export function* readSource(source: Source, kernel: Kernel): Steps<Warning[]> {
  if (isFileContents(source)) return yield* readFile(new Input(source), kernel);
  yield* readGrid(source, kernel);
  return [];
}

export function* solve(
  kernel: Kernel,
  { sides, times }: Required<MeltOptions>,
  warnings: Warning[],
): Steps<MeltResult> {
  yield* kernel.run(sides, times);
  const melted = kernel.melted();
  const result: MeltResult = { width: kernel.width, height: kernel.height, hours: melted.length, melted, warnings };
  if (times) result.times = yield* kernel.times();
  return result;
}

/** Melts a grid, or a file's text or bytes, and says how long that takes. */
export function melt(source: Source, options: MeltOptions & { times: true }): TimedMeltResult;
export function melt(source: Source, options?: MeltOptions): MeltResult;
export function melt(source: Source, options: MeltOptions = {}): MeltResult {
  const settings = meltSettings(options);
  const kernel = new Kernel(settings.times ? PER_CELL_OUTPUT : undefined);
  try {
    return finish(solve(kernel, settings, finish(readSource(source, kernel))));
  } finally {
    kernel.close();
  }
}

/** The flood fill alone: 1 marks the air that is joined to the grid's edge. */
export function outsideAir(grid: GridLike): Grid {
  const kernel = new Kernel(PER_CELL_OUTPUT);
  try {
    finish(readGrid(grid, kernel));
    finish(kernel.run(0, false));
    return { width: kernel.width, height: kernel.height, data: finish(kernel.outside()) };
  } finally {
    kernel.close();
  }
}
