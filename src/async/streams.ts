// Blobs, web streams and async iterables behind one small interface.

import { isFileContents } from "../base/contents.js";
import { badInput, kindOf, show } from "../base/errors.js";
import { wait } from "../base/steps.js";
import type { AsyncSource, ChunkStream } from "../base/types.js";
import { Input } from "../read/input.js";

/** A Blob's own stream may copy all of it in one task, so a large one is read in slices. */
const LEAST_SLICE = 2 ** 20;
/** Larger slices are quicker, but many Blobs may be open at once, so they share this much between them. */
const ALL_SLICES = 8 * 2 ** 20;
let openBlobs = 0;

export interface Stream {
  read(): Promise<{ done?: boolean; value?: unknown }>;
  /** Lets go of the stream at once, even while a read is waiting. */
  release(): void;
}

/** What a Node server hands to its handler. */
interface Request {
  iterator(options: { destroyOnReturn: boolean }): AsyncIterator<unknown>;
  resume(): void;
}

function ignore(): void {}

function has<K extends PropertyKey>(source: unknown, method: K): source is Record<K, () => unknown> {
  return typeof (source as Record<K, unknown> | undefined)?.[method] === "function";
}

function fromWeb(stream: ChunkStream): Stream {
  if ("locked" in stream && stream.locked) {
    throw badInput("this stream is locked, since something else is reading it. Release that reader, or use tee().");
  }
  const reader = stream.getReader();
  return {
    read: () => reader.read(),
    release(): void {
      reader.cancel().catch(ignore);
      reader.releaseLock();
    },
  };
}

/** A browser fetches each slice of a file from another process, so the next is asked for while this one is read. */
function fromBlob(blob: Blob): Stream {
  openBlobs++;
  let at = 0;
  let ahead: Promise<ArrayBuffer> | undefined;
  const nextSlice = (): Promise<ArrayBuffer> => {
    const length = Math.max(LEAST_SLICE, Math.floor(ALL_SLICES / openBlobs));
    at += length;
    return blob.slice(at - length, at).arrayBuffer();
  };
  return {
    async read() {
      const current = ahead ?? nextSlice();
      ahead = nextSlice();
      // Its failure matters only if it is ever read.
      ahead.catch(ignore);
      const value = await current;
      return { done: value.byteLength === 0, value };
    },
    release: () => void openBlobs--,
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

/** Destroying a request would take with it the connection that the reply needs, so its rest is drained. */
function fromRequest(request: Request): Stream {
  const iterator = request.iterator({ destroyOnReturn: false });
  return {
    read: () => iterator.next(),
    release: () => void iterator.return?.().then(() => request.resume(), ignore),
  };
}

function isRequest(source: unknown): source is Request {
  // A client's response is of the same class, but has no method.
  return has(source, "iterator") && "httpVersion" in source && "method" in source && Boolean(source.method);
}

function isLargeBlob(source: unknown): source is Blob {
  const { size } = source as Blob;
  return /^(Blob|File)$/.test(kindOf(source)) && size > LEAST_SLICE && Number.isFinite(size);
}

/** The source as a stream, or undefined if it is all in memory. */
export function openStream(source: AsyncSource): Stream | undefined {
  if (has(source, "getReader")) return fromWeb(source as ChunkStream);
  if (isRequest(source)) return fromRequest(source);
  if (has(source, Symbol.asyncIterator)) return fromIterable(source as AsyncIterable<unknown>);
  if (has(source, "stream")) return isLargeBlob(source) ? fromBlob(source) : fromWeb(source.stream() as ChunkStream);
  return undefined;
}

export function inputOf(stream: Stream): Input {
  return new Input(function* () {
    const { done, value } = yield* wait(stream.read());
    if (done) return undefined;
    if (isFileContents(value)) return value;
    throw badInput(`a stream's chunks must be bytes or strings, not ${show(value)}`);
  });
}
