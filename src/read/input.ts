import { HUNGRY, type Steps } from "../steps.js";
import type { FileContents } from "../types.js";
import { Chunks } from "./chunks.js";

/**
 * The unread bytes of a file: `bytes` from `start` to `end`. Readers ask for as many as they need
 * and never see where the chunks were cut, so the cuts cannot change a result.
 */
export class Input {
  bytes = new Uint8Array(0);
  start = 0;
  end = 0;
  private readonly chunks = new Chunks();

  static of(contents: FileContents): Input {
    const input = new Input();
    input.feed(contents);
    input.chunks.ended = true;
    return input;
  }

  get available(): number {
    return this.end - this.start;
  }

  /** Answers HUNGRY with a chunk, or with undefined at the end. */
  feed(chunk: FileContents | undefined): void {
    this.chunks.feed(chunk);
  }

  /** Reads on until `count` bytes are available. Returns false if the file ends first. */
  *need(count: number): Steps<boolean> {
    while (this.available < count) {
      const piece = this.chunks.next();
      if (piece) this.append(piece);
      else if (this.chunks.ended) return false;
      yield piece ? undefined : HUNGRY;
    }
    return true;
  }

  /** A view of the next bytes, good until the next `need`. */
  peek(count: number): Uint8Array {
    return this.bytes.subarray(this.start, Math.min(this.start + count, this.end));
  }

  decodeAs(encoding: string): void {
    const decoded = this.chunks.switchTo(encoding, this.peek(this.available));
    this.start = this.end;
    this.append(decoded);
  }

  private append(piece: Uint8Array): void {
    const kept = this.available;
    if (this.end + piece.length > this.bytes.length) {
      const room = kept + piece.length;
      if (room > this.bytes.length) {
        const larger = new Uint8Array(this.bytes.length + room);
        larger.set(this.peek(kept));
        this.bytes = larger;
      } else this.bytes.copyWithin(0, this.start, this.end);
      this.start = 0;
      this.end = kept;
    }
    this.bytes.set(piece, this.end);
    this.end += piece.length;
  }
}
