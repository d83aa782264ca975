import { badInput, CheeseError } from "../errors.js";
import type { TextSink } from "../sink.js";
import type { Steps } from "../steps.js";
import type { ImageOptions, Warning } from "../types.js";
import { isPbm, refusal, SIGNATURE_BYTES, signatureOf, utf16Encoding } from "./formats.js";
import type { Input } from "./input.js";
import { readPbm } from "./pbm.js";
import { readText } from "./text.js";

const UTF8_BOM = "\xef\xbb\xbf";

function* readSignature(input: Input): Steps<string> {
  yield* input.need(SIGNATURE_BYTES);
  return signatureOf(input.peek(SIGNATURE_BYTES));
}

/**
 * Sends the rows of a file in any accepted form to `sink`. Returns what it passed over.
 * With `image`, the file must be one.
 */
export function* readFile(input: Input, sink: TextSink, image?: ImageOptions): Steps<Warning[]> {
  const signature = yield* readSignature(input);
  const reason = refusal(signature);
  if (reason) throw badInput(reason);
  const encoding = utf16Encoding(signature);
  if (encoding) input.decodeAs(encoding);
  else if (signature.startsWith(UTF8_BOM)) input.start += UTF8_BOM.length;
  if (isPbm(yield* readSignature(input))) return yield* readPbm(input, sink, image?.invert ?? false);
  if (image) throw new CheeseError("BAD_OPTION", "threshold and invert are for images, and this is text");
  return yield* readText(input, sink);
}
