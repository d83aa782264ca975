// Turns the chunks of a file, as strings or as bytes in UTF-8 or UTF-16, into pieces of UTF-8.

import type { FileContents } from "../types.js";

/** Small enough to stay in cache, and to be read well within one turn. */
const PIECE = 65536;

function tagOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1);
}

/** Goes by the tag, since `instanceof` fails across realms. */
export function isFileContents(value: unknown): value is FileContents {
  return typeof value === "string" || /^(Uint8Array|(Shared)?ArrayBuffer)$/.test(tagOf(value));
}

export function toBytes(contents: Uint8Array | ArrayBuffer): Uint8Array {
  if (contents.byteLength === 0) return new Uint8Array(0);
  if (ArrayBuffer.isView(contents)) return new Uint8Array(contents.buffer, contents.byteOffset, contents.length);
  return new Uint8Array(contents);
}

export class Chunks {
  ended = false;
  private chunk: string | Uint8Array = "";
  private taken = 0;
  /** The first half of a surrogate pair, cut from its second. */
  private held = "";
  private utf16: InstanceType<typeof TextDecoder> | undefined;

  /** Gives the next chunk, once the last is used up, or undefined at the end. */
  feed(chunk: FileContents | undefined): void {
    this.ended = chunk === undefined;
    this.chunk = typeof chunk === "object" ? toBytes(chunk) : (chunk ?? "");
    this.taken = 0;
  }

  /** Decodes bytes as UTF-16 from here on. Returns `earlier`, which were passed on raw, decoded. */
  switchTo(encoding: string, earlier: Uint8Array): Uint8Array {
    this.utf16 = new TextDecoder(encoding);
    return this.transcode(earlier);
  }

  /** The next piece, or undefined if the chunk is used up. */
  next(): Uint8Array | undefined {
    const { chunk, taken } = this;
    if (taken >= chunk.length) return this.ended ? this.flush() : undefined;
    this.taken += PIECE;
    const piece =
      typeof chunk === "string" ? this.encode(chunk.slice(taken, this.taken)) : chunk.subarray(taken, this.taken);
    return this.transcode(piece);
  }

  private transcode(bytes: Uint8Array): Uint8Array {
    return this.utf16 ? new TextEncoder().encode(this.utf16.decode(bytes, { stream: true })) : bytes;
  }

  private encode(piece: string): Uint8Array {
    const text = this.held + piece;
    this.held = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : "";
    return new TextEncoder().encode(this.held ? text.slice(0, -1) : text);
  }

  /** A character that the end of the file cut in two. */
  private flush(): Uint8Array | undefined {
    const rest = this.held + (this.utf16?.decode() ?? "");
    this.held = "";
    this.utf16 = undefined;
    return rest ? new TextEncoder().encode(rest) : undefined;
  }
}
