// The zlib stream that holds a PNG's pixels: two bytes of header, the deflated rows, and their checksum.

import { Z_NO_FLUSH, Z_OK, Z_STREAM_END, ZStream, zlibInflate, zlibInflateInit2 } from "pako";
import type { CheeseError } from "../base/errors.js";
import type { Steps } from "../base/steps.js";
import { viewOf } from "../grid/bits.js";
import type { Simd } from "../grid/sink.js";
import { Input } from "../read/input.js";
import { adler32 } from "./adler32.js";
import { type Compressed, damaged } from "./chunks.js";

/** Inflated at a time, into one buffer. */
const OUTPUT_BYTES = 65536;
/** zlib's code for deflated data with no header or checksum, and a window of 2^15 bytes. */
const RAW = -15;

export function undecodable(): CheeseError {
  return damaged("its pixels cannot be decoded, or do not match their checksum");
}

/**
 * The pixels, inflated as they are asked for. Bytes after the zlib stream are left unread, as the specification
 * allows them. `DecompressionStream` refuses those on most platforms, and cannot serve a synchronous reader.
 */
export function* inflated(chunks: Compressed, simd?: Simd): Steps<Input> {
  const stream = new Input(() => chunks.compressed());
  if (!isHeader(yield* stream.read(2))) throw undecodable();

  // pako would check the sum too, but a byte at a time, which takes a third of its time.
  const zlib = new ZStream();
  zlibInflateInit2(zlib, RAW);
  const output = new Uint8Array(OUTPUT_BYTES);
  let [sum, hasEnded] = [1, false];

  return new Input(function* (): Steps<Uint8Array | undefined> {
    for (; !hasEnded; yield) {
      // The checksum is still to come, so there is always more.
      if (!(yield* stream.need(1))) throw undecodable();
      Object.assign(zlib, { input: stream.bytes, next_in: stream.start, avail_in: stream.available });
      Object.assign(zlib, { output, next_out: 0, avail_out: OUTPUT_BYTES });
      const status = zlibInflate(zlib, Z_NO_FLUSH);
      const part = output.subarray(0, zlib.next_out);
      sum = simd ? simd.adler32(part, sum) : adler32(part, sum);
      [stream.start, hasEnded] = [zlib.next_in, status === Z_STREAM_END];
      if (hasEnded ? !isSum(yield* stream.read(4), sum) : status !== Z_OK) throw undecodable();
      if (part.length === 0) continue;
      chunks.noteRow?.();
      return part;
    }
    return undefined;
  });
}

/** Deflate with a window of up to 32 KiB, no preset dictionary, and check bits that make a multiple of 31. */
function isHeader(bytes: Uint8Array | undefined): boolean {
  const header = bytes ? viewOf(bytes).getUint16(0) : 0;
  return (header & 0x8f20) === 0x0800 && header % 31 === 0;
}

function isSum(bytes: Uint8Array | undefined, sum: number): boolean {
  return bytes !== undefined && viewOf(bytes).getInt32(0) === sum;
}
