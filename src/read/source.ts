import { isFileContents } from "../base/contents.js";
import { kindOf } from "../base/errors.js";
import { imageRule, refuseImageOptions } from "../base/options.js";
import type { Steps } from "../base/steps.js";
import type { ImageOptions, Source, Warning } from "../base/types.js";
import { formOf, readGrid } from "../grid/grids.js";
import type { FileSink } from "../grid/sink.js";
import { FOR_16_BITS, isPixels } from "../image/identify.js";
import { readPixels } from "../image/memory.js";
import { readFile } from "./file.js";
import { Input } from "./input.js";

/** Sends the rows of a grid, of pixels, or of a file that is whole or on its way, to `sink`. */
export function* readSource(
  source: Source | Input,
  sink: FileSink,
  options: ImageOptions,
  advice?: string,
): Steps<Warning[]> {
  if (source instanceof Input) return yield* readFile(source, sink, options);
  if (isFileContents(source)) return yield* readFile(new Input(source), sink, options);
  const rule = imageRule(options);
  if (isPixels(source, rule !== undefined)) return yield* readPixels(source, sink, rule);
  const has16Bits = formOf(source, advice) === "data" && kindOf(Object(source).data) === "Uint16Array";
  refuseImageOptions(options, "an array", has16Bits ? `Its values may be 16-bit pixels. ${FOR_16_BITS}` : undefined);
  return yield* readGrid(source, sink, options.mask ?? false);
}
