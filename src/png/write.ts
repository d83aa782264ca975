// Writes a PNG with a palette, as a stream.

import { Deflate, Z_RLE } from "pako";
import { viewOf } from "../grid/bits.js";
import { batched, type Chunk, Chunker } from "../grid/chunker.js";
import { INDEXED, SIGNATURE, writeChunk } from "./chunks.js";

/** Cells and hours come in runs, and looking only for those is far quicker than a full search. */
export const DEFLATE_OPTIONS = { level: 1, strategy: Z_RLE, chunkSize: 65536 } as const;

export interface IndexedPicture {
  width: number;
  height: number;
  /** The bits in a pixel. */
  depth: 1 | 8;
  /** Red, green and blue for each index. Index 0 is transparent, and the rest are opaque. */
  colors: number[][];
  rows: Iterable<Uint8Array>;
}

/** A picture's rows as they are deflated: each after a byte that says it has no filter. */
export function* scanlines(rows: Iterable<Uint8Array>): Generator<Uint8Array> {
  const noFilter = Uint8Array.of(0);
  for (const row of rows) yield* [noFilter, row];
}

/** Wraps a picture's deflated rows as a file. */
export class PngFile {
  readonly #pixels = new Chunker(DEFLATE_OPTIONS.chunkSize);

  *start({ width, height, depth, colors }: IndexedPicture): Generator<Chunk> {
    const header = Uint8Array.of(0, 0, 0, 0, 0, 0, 0, 0, depth, INDEXED, 0, 0, 0);
    viewOf(header).setUint32(0, width);
    viewOf(header).setUint32(4, height);
    yield Uint8Array.from(SIGNATURE, (character) => character.charCodeAt(0));
    yield writeChunk("IHDR", header);
    yield writeChunk("PLTE", colors.flat());
    yield writeChunk("tRNS", [0]);
  }

  *add(deflated: Uint8Array): Generator<Chunk> {
    for (const pixels of this.#pixels.add(deflated)) yield writeChunk("IDAT", pixels);
  }

  *end(): Generator<Chunk> {
    yield writeChunk("IDAT", this.#pixels.rest());
    yield writeChunk("IEND", []);
  }
}

export function* pngChunks(picture: IndexedPicture): Generator<Chunk> {
  const file = new PngFile();
  const ready = [...file.start(picture)];
  const zlib = new Deflate(DEFLATE_OPTIONS);
  zlib.onData = (deflated) => void ready.push(...file.add(deflated));
  for (const band of batched("", scanlines(picture.rows))) {
    zlib.push(band);
    yield* ready.splice(0);
  }
  zlib.push(new Uint8Array(0), true);
  yield* [...ready, ...file.end()];
}
