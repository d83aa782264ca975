import { HUNGRY, type Steps } from "../steps.js";
import type { FileContents } from "../types.js";
import { toBytes } from "./contents.js";

/** How much of a chunk is taken at a time: it stays in the cache, and is read well within a turn. */
const PIECE = 65536;

/**
 * The unread part of a file, as UTF-8: `bytes` from `start` to `end`. Readers ask for as many as
 * they need and never see where the chunks were cut, so the cuts cannot change a result.
 */
export class Input {
  bytes = new Uint8Array(0);
  start = 0;
  end = 0;
  #chunk: string | Uint8Array = "";
  #ended = false;
  #utf16: InstanceType<typeof TextDecoder> | undefined;

  /** Takes a whole file, or else waits to be fed. */
  constructor(whole?: FileContents) {
    this.feed(whole);
    this.#ended = whole !== undefined;
  }

  get available(): number {
    return this.end - this.start;
  }

  /** Answers HUNGRY with a chunk, or with undefined at the end. */
  feed(chunk: FileContents | undefined): void {
    this.#ended = chunk === undefined;
    this.#chunk = typeof chunk === "object" ? toBytes(chunk) : (chunk ?? "");
  }

  /** Reads on until `count` bytes are available. Returns false if the file ends first. */
  *need(count: number): Steps<boolean> {
    while (this.available < count) {
      const chunk = this.#chunk;
      if (chunk.length === 0 && this.#ended) return false;
      const isText = typeof chunk === "string";
      this.#append(isText ? new TextEncoder().encode(chunk.slice(0, PIECE)) : chunk.subarray(0, PIECE));
      this.#chunk = isText ? chunk.slice(PIECE) : chunk.subarray(PIECE);
      yield chunk.length === 0 ? HUNGRY : undefined;
    }
    return true;
  }

  /** A view of the next bytes, good until the next `need`. */
  peek(count: number): Uint8Array {
    return this.bytes.subarray(this.start, Math.min(this.start + count, this.end));
  }

  /** The next bytes, each as one character. */
  *preview(count: number): Steps<string> {
    yield* this.need(count);
    return String.fromCharCode(...this.peek(count));
  }

  /** Takes all unread bytes for UTF-16. */
  decodeAs(encoding: string): void {
    const unread = this.peek(this.available);
    this.start = this.end;
    this.#utf16 = new TextDecoder(encoding);
    this.#append(unread);
  }

  #append(raw: Uint8Array): void {
    const piece = this.#utf16 ? new TextEncoder().encode(this.#utf16.decode(raw, { stream: true })) : raw;
    if (this.end + piece.length > this.bytes.length) {
      const unread = this.peek(this.available);
      const room = unread.length + piece.length;
      if (room > this.bytes.length) this.bytes = new Uint8Array(2 * room);
      this.bytes.set(unread);
      this.start = 0;
      this.end = unread.length;
    }
    this.bytes.set(piece, this.end);
    this.end += piece.length;
  }
}
