// Two ways to inflate a zlib stream piece by piece. Both check its Adler-32.

import { Inflate } from "pako";
import { ignore } from "../async/streams.js";
import type { CheeseError } from "../base/errors.js";
import { type Steps, wait } from "../base/steps.js";
import type { Pull } from "../read/input.js";
import { damaged } from "./chunks.js";

export type Inflater = (compressed: () => Steps<Uint8Array<ArrayBuffer> | undefined>) => { pull: Pull; close(): void };

export function undecodable(): CheeseError {
  return damaged("its pixels cannot be decoded, or do not match their checksum");
}

export const inflateInScript: Inflater = (compressed) => {
  const zlib = new Inflate({ windowBits: 15 });
  const parts: Uint8Array[] = [];
  zlib.onData = (part) => void parts.push(part);
  function* pull(): Steps<Uint8Array | undefined> {
    while (parts.length === 0 && !zlib.ended) {
      const piece = yield* compressed();
      if (!zlib.push(piece ?? new Uint8Array(0), !piece)) throw undecodable();
    }
    return parts.shift();
  }
  return { pull, close: ignore };
};

/** The platform's own is quicker, and in Node runs on another thread, but it must be waited for. */
export const inflateNatively: Inflater = (compressed) => {
  if (typeof DecompressionStream !== "function") return inflateInScript(compressed);
  const { readable, writable } = new DecompressionStream("deflate");
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  let written: Promise<unknown> = Promise.resolve();
  function* pull(): Steps<Uint8Array | undefined> {
    const reading = reader.read();
    const failed = (): never => {
      throw undecodable();
    };
    // More goes in only when nothing is waiting to come out, which bounds the memory.
    for (;;) {
      const result = yield* wait(Promise.race([reading, written]).catch(failed));
      if (result) return (result as ReadableStreamReadResult<Uint8Array>).value;
      const piece = yield* compressed();
      // After the last write, or a failed one, the outcome comes by the reader.
      const outcome = (): Promise<unknown> => new Promise(ignore);
      written = piece ? writer.write(piece).catch(outcome) : writer.close().then(outcome, outcome);
    }
  }
  return { pull, close: () => void reader.cancel().catch(ignore) };
};
