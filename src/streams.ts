// Blobs, web streams and async iterables behind one small interface.

import { onAbort } from "./abort.js";
import { badInput, show } from "./errors.js";
import { isFileContents } from "./read/contents.js";
import type { AsyncSource, ChunkStream, FileContents } from "./types.js";

export interface Stream {
  read(): Promise<{ done?: boolean; value?: unknown }>;
  /** Lets go of the stream at once, even while a read is waiting. */
  release(): void;
}

function ignore(): void {}

function has<K extends PropertyKey>(source: unknown, method: K): source is Record<K, () => unknown> {
  return typeof (source as Record<K, unknown> | undefined)?.[method] === "function";
}

function fromWeb(stream: ChunkStream): Stream {
  const reader = stream.getReader();
  return {
    read: () => reader.read(),
    release(): void {
      reader.cancel().catch(ignore);
      reader.releaseLock();
    },
  };
}

function fromIterable(iterable: AsyncIterable<unknown>): Stream {
  const iterator = iterable[Symbol.asyncIterator]();
  return {
    read: async () => iterator.next(),
    release(): void {
      (async () => iterator.return?.())().catch(ignore);
      // A Node stream's `return` waits behind a pending read, and does nothing before the first.
      if (has(iterable, "destroy")) iterable.destroy();
      if (has(iterable, "on")) (iterable as unknown as NodeJS.EventEmitter).on("error", ignore);
    },
  };
}

/** The source as a stream, or undefined if it is all in memory. */
export function openStream(source: AsyncSource): Stream | undefined {
  if (has(source, "getReader")) return fromWeb(source as ChunkStream);
  if (has(source, Symbol.asyncIterator)) return fromIterable(source as AsyncIterable<unknown>);
  if (has(source, "stream")) return fromWeb(source.stream() as ChunkStream);
  return undefined;
}

/** The next chunk, or undefined at the end. An abort does not wait for the stream. */
export function nextChunk(stream: Stream, signal: AbortSignal | undefined): Promise<FileContents | undefined> {
  return new Promise((resolve, reject) => {
    const withdraw = onAbort(signal, () => reject(signal?.reason));
    stream
      .read()
      .finally(withdraw)
      .then(({ done, value }) => {
        if (done) return undefined;
        if (isFileContents(value)) return value;
        throw badInput(`a stream's chunks must be bytes or strings, not ${show(value)}`);
      })
      .then(resolve, reject);
  });
}
