// Tells a file's encoding and format, and hands it to the reader for that.

import { imageRule, refuseImageOptions } from "../base/options.js";
import type { Steps } from "../base/steps.js";
import type { ImageOptions, Warning } from "../base/types.js";
import type { FileSink } from "../grid/sink.js";
import { refuseOtherFormats, SIGNATURE_BYTES } from "./formats.js";
import type { Input } from "./input.js";
import { NETPBM, readNetpbm } from "./netpbm.js";
import { NPY, readNpy } from "./npy.js";
import { readText } from "./text/text.js";

/** Sends the rows of a file in any accepted form to `sink`. Returns what it has doubts about. */
export function* readFile(input: Input, sink: FileSink, options: ImageOptions): Steps<Warning[]> {
  const rule = imageRule(options);
  const signature = yield* input.preview(SIGNATURE_BYTES);
  refuseOtherFormats(signature);
  if (/^\xff\xfe/.test(signature)) input.decodeAs("utf-16le");
  if (/^\xfe\xff/.test(signature)) input.decodeAs("utf-16be");
  if (/^\xef\xbb\xbf/.test(signature)) input.start += 3;

  if (NETPBM.test(yield* input.preview(SIGNATURE_BYTES))) return yield* readNetpbm(input, sink, rule);
  const isArray = NPY.test(signature);
  refuseImageOptions(options, isArray ? "an array" : "text");
  return yield* isArray ? readNpy(input, sink, options.mask) : readText(input, sink);
}
