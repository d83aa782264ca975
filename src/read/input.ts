import { toBytes } from "../base/contents.js";
import type { Steps } from "../base/steps.js";
import type { FileContents, Warning } from "../base/types.js";

/** How much of a chunk is taken at a time: it stays in the cache, and is read well within a turn. */
const PIECE = 65536;

/** How much may pass with no row in it, so that endless text is refused. */
export const MAX_IDLE_BYTES = 12 * 2 ** 20;
export const TAB = 0x09;
export const LF = 0x0a;
export const CR = 0x0d;
export const SPACE = 0x20;
export const HASH = 0x23;

/** Gives a file's next chunk, or undefined at its end. */
export type Pull = () => Steps<FileContents | undefined>;

/**
 * The unread part of a file, as UTF-8: `bytes` from `start` to `end`. Readers ask for as many as
 * they need and never see where the chunks were cut, so the cuts cannot change a result.
 */
export class Input {
  bytes = new Uint8Array(0);
  start = 0;
  end = 0;
  /** The position in the file of `bytes[0]`. */
  origin = 0;
  #allStrings = true;
  #chunk: string | Uint8Array = "";
  #pull: Pull | undefined;
  #utf16: InstanceType<typeof TextDecoder> | undefined;

  constructor(source: FileContents | Pull) {
    if (typeof source === "function") this.#pull = source;
    else this.#take(source);
  }

  get available(): number {
    return this.end - this.start;
  }

  /** The position in the file of the first unread byte. */
  get position(): number {
    return this.origin + this.start;
  }

  /** How the file has come so far. Strings and UTF-16 have been encoded afresh, which binary data does not survive. */
  get cameAs(): "strings" | "UTF-16" | "bytes" {
    if (this.#utf16) return "UTF-16";
    return this.#allStrings ? "strings" : "bytes";
  }

  /** Reads on until `count` bytes are available. Returns false if the file ends first. */
  *need(count: number): Steps<boolean> {
    while (this.available < count) {
      const chunk = this.#chunk;
      // Half of a surrogate pair waits for its other half.
      const isHalf = typeof chunk === "string" && /^[\ud800-\udbff]$/.test(chunk);
      if (chunk.length === 0 || (isHalf && this.#pull)) {
        if (!this.#pull) return false;
        const next = yield* this.#pull();
        this.#take(isHalf && typeof next === "string" ? chunk + next : next);
      } else if (typeof chunk === "string") {
        const piece = chunk.slice(0, PIECE).replace(/(?!^)[\ud800-\udbff]$/, "");
        this.#append(new TextEncoder().encode(piece));
        this.#chunk = chunk.slice(piece.length);
      } else {
        this.#allStrings = false;
        this.#append(chunk.subarray(0, PIECE));
        this.#chunk = chunk.subarray(PIECE);
      }
      yield;
    }
    return true;
  }

  /** A view of the next bytes, good until the next `need`. */
  peek(count: number): Uint8Array {
    return this.bytes.subarray(this.start, Math.min(this.start + count, this.end));
  }

  /** Reads past the next `count` bytes, and gives a view as `peek` does. Undefined if the file ends first. */
  *read(count: number): Steps<Uint8Array | undefined> {
    if (this.available < count && !(yield* this.need(count))) return undefined;
    this.start += count;
    return this.bytes.subarray(this.start - count, this.start);
  }

  /** The next bytes, each as one character. */
  *preview(count: number): Steps<string> {
    yield* this.need(count);
    return String.fromCharCode(...this.peek(count));
  }

  /** A warning if anything but white space and comments closely follows the last row. */
  *surplus(what: string): Steps<Warning[]> {
    const rest = yield* this.preview(1024);
    return /\S/.test(rest.replace(/#.*/g, "")) ? [{ message: `passed over the data after the ${what}` }] : [];
  }

  /** Takes all unread bytes for UTF-16. */
  decodeAs(encoding: string): void {
    const unread = this.peek(this.available);
    this.start = this.end;
    this.#utf16 = new TextDecoder(encoding);
    this.#append(unread);
  }

  #take(chunk: FileContents | undefined): void {
    if (chunk === undefined) this.#pull = undefined;
    else this.#chunk = typeof chunk === "string" ? chunk : toBytes(chunk);
  }

  #append(raw: Uint8Array): void {
    const piece = this.#utf16 ? new TextEncoder().encode(this.#utf16.decode(raw, { stream: true })) : raw;
    if (this.end + piece.length > this.bytes.length) {
      const unread = this.peek(this.available);
      const room = unread.length + piece.length;
      if (room > this.bytes.length) this.bytes = new Uint8Array(2 * room);
      this.bytes.set(unread);
      this.origin += this.start;
      this.start = 0;
      this.end = unread.length;
    }
    this.bytes.set(piece, this.end);
    this.end += piece.length;
  }
}
