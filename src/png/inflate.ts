// The zlib stream that holds a PNG's pixels: two bytes of header, the deflated rows, and their checksum.

import { Inflate } from "pako";
import type { CheeseError } from "../base/errors.js";
import type { Steps } from "../base/steps.js";
import { viewOf } from "../grid/bits.js";
import { Input } from "../read/input.js";
import { adler32 } from "./checksums.js";
import { type ChunkReader, damaged, PIECE } from "./chunks.js";

export function undecodable(): CheeseError {
  return damaged("its pixels cannot be decoded, or do not match their checksum");
}

/**
 * The pixels, inflated as they are asked for. Bytes after the zlib stream are left unread, as the specification
 * allows them. `DecompressionStream` refuses those on most platforms, and cannot serve a synchronous reader.
 */
export function* inflated(chunks: ChunkReader): Steps<Input> {
  const stream = new Input(() => chunks.compressed());
  if (!isHeader(yield* stream.read(2))) throw undecodable();

  // pako would check the sum too, but a byte at a time, which takes a third of its time.
  const pako = new Inflate({ raw: true });
  const parts: Uint8Array[] = [];
  let sum = 1;
  let progress = { avail_in: 0 };
  pako.onStart = (state) => {
    progress = state;
  };
  pako.onData = (part) => {
    sum = adler32(part, sum);
    parts.push(part);
  };

  return new Input(function* (): Steps<Uint8Array | undefined> {
    for (; parts.length === 0 && !pako.ended; yield) {
      if (!(yield* stream.need(1))) throw undecodable();
      const piece = stream.peek(PIECE);
      if (!pako.push(piece)) throw undecodable();
      stream.start += piece.length - progress.avail_in;
      if (pako.ended && !isSum(yield* stream.read(4), sum)) throw undecodable();
    }
    chunks.noteRow();
    return parts.shift();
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
