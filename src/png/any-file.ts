import type { Steps } from "../base/steps.js";
import type { ImageOptions, Warning } from "../base/types.js";
import type { FileSink } from "../grid/sink.js";
import { readFile } from "../read/file.js";
import { PNG, SIGNATURE_BYTES } from "../read/formats.js";
import type { Input } from "../read/input.js";

/** Reads a file in any format. `readPng` is passed in, so that the command can put off loading it. */
export function* readAnyFile(
  input: Input,
  sink: FileSink,
  options: ImageOptions,
  readPng: typeof readFile,
): Steps<Warning[]> {
  const read = PNG.test(yield* input.preview(SIGNATURE_BYTES)) ? readPng : readFile;
  return yield* read(input, sink, options);
}
