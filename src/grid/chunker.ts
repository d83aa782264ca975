// Bytes on their way out, in chunks that are worth a write.

import { allocate } from "../base/limits.js";

export type Chunk = Uint8Array<ArrayBuffer>;

const BATCH_BYTES = 2 ** 18;

/** Copies bytes into new chunks of one size, however they arrive. */
export class Chunker {
  readonly #pending: Chunk;
  #filled = 0;

  constructor(size: number) {
    this.#pending = allocate(Uint8Array, size);
  }

  /** Gives the chunks that these bytes complete. */
  *add(bytes: Uint8Array): Generator<Chunk> {
    for (let rest = bytes; rest.length > 0; ) {
      const part = rest.subarray(0, this.#pending.length - this.#filled);
      this.#pending.set(part, this.#filled);
      this.#filled = (this.#filled + part.length) % this.#pending.length;
      if (this.#filled === 0) yield this.#pending.slice();
      rest = rest.subarray(part.length);
    }
  }

  /** The bytes since the last whole chunk, of which there may be none. */
  rest(): Chunk {
    return this.#pending.slice(0, this.#filled);
  }
}

/** A file's bytes: `head`, at a byte a character, and then the rows. Each row is copied before the next is made. */
export function* batched(head: string, rows: Iterable<Uint8Array>): Generator<Chunk> {
  const chunker = new Chunker(BATCH_BYTES);
  yield* chunker.add(Uint8Array.from(head, (character) => character.charCodeAt(0)));
  for (const row of rows) yield* chunker.add(row);
  const rest = chunker.rest();
  if (rest.length > 0) yield rest;
}
