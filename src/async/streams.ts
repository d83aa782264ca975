// Blobs, web streams and async iterables behind one small interface.

import { isFileContents } from "../base/contents.js";
import { badInput, kindOf, show } from "../base/errors.js";
import { wait } from "../base/steps.js";
import type { AsyncSource, ChunkStream } from "../base/types.js";
import { Input } from "../read/input.js";

const SLICE_BYTES = 2 ** 20;
/** Cancelling at once can crash Node's `Readable.toWeb`, and closes a request before its handler has replied. */
const CANCEL_AFTER_MS = 100;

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
  let hasEnded = false;
  return {
    async read() {
      const result = await reader.read();
      hasEnded = result.done;
      return result;
    },
    release(): void {
      reader.releaseLock();
      if (!hasEnded) setTimeout(() => (async () => stream.getReader().cancel())().catch(ignore), CANCEL_AFTER_MS);
    },
  };
}

/**
 * Node's stream of a Blob in memory copies all of it in one task, so that is read in slices. One from `openAsBlob`,
 * which cannot be cloned, must not be: past 4 GiB its size is wrong.
 */
function needsSlices(source: unknown): source is Blob {
  if (!globalThis.process?.versions?.node || !/^(Blob|File)$/.test(kindOf(source))) return false;
  try {
    return structuredClone(source as Blob).size > SLICE_BYTES;
  } catch {
    return false;
  }
}

async function* slicesOf(blob: Blob): AsyncIterable<ArrayBuffer> {
  for (let at = 0; at < blob.size; at += SLICE_BYTES) yield blob.slice(at, at + SLICE_BYTES).arrayBuffer();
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

/** The source as a stream, or undefined if it is all in memory. */
export function openStream(source: AsyncSource): Stream | undefined {
  if (has(source, "getReader")) return fromWeb(source as ChunkStream);
  if (isRequest(source)) return fromRequest(source);
  if (has(source, Symbol.asyncIterator)) return fromIterable(source as AsyncIterable<unknown>);
  if (!has(source, "stream")) return undefined;
  return needsSlices(source) ? fromIterable(slicesOf(source)) : fromWeb(source.stream() as ChunkStream);
}

export function inputOf(stream: Stream): Input {
  return new Input(function* () {
    const { done, value } = yield* wait(stream.read());
    if (done) return undefined;
    if (isFileContents(value)) return value;
    throw badInput(`a stream's chunks must be bytes or strings, not ${show(value)}`);
  });
}
