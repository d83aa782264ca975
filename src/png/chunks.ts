// The chunks of a PNG file, read as they come or written.

import crc32 from "crc-32";
import { badInput, type CheeseError, show } from "../base/errors.js";
import type { Steps } from "../base/steps.js";
import { viewOf } from "../grid/bits.js";
import { PNG, SIGNATURE_BYTES } from "../read/formats.js";
import type { Input } from "../read/input.js";

export const SIGNATURE = "\x89PNG\r\n\x1a\n";
export const INDEXED = 3;

/** The most of a chunk that is read at a time. */
const PIECE = 16384;
/** What may pass with no row in it, so that endless chunks are refused. Real metadata is far less. */
const MAX_IDLE_BYTES = 64 * 2 ** 20;
const MAX_IDLE_CHUNKS = 2 ** 18;
const HEADER_BYTES = 13;
/** By colour type. */
const FORMS: Record<number, { channels: number; depths: number[] }> = {
  0: { channels: 1, depths: [1, 2, 4, 8, 16] },
  2: { channels: 3, depths: [8, 16] },
  [INDEXED]: { channels: 1, depths: [1, 2, 4, 8] },
  4: { channels: 2, depths: [8, 16] },
  6: { channels: 4, depths: [8, 16] },
};

export interface Header {
  width: number;
  height: number;
  depth: number;
  colorType: number;
  channels: number;
  interlaced: boolean;
}

export function damaged(cause: string): CheeseError {
  return badInput(`this PNG is damaged: ${cause}`);
}

export function writeChunk(type: string, data: ArrayLike<number>): Uint8Array<ArrayBuffer> {
  const chunk = new Uint8Array(data.length + 12);
  chunk.set(new TextEncoder().encode(type), 4);
  chunk.set(data, 8);
  viewOf(chunk).setUint32(0, data.length);
  viewOf(chunk).setInt32(chunk.length - 4, crc32.buf(chunk.subarray(4, -4)));
  return chunk;
}

/** Gives the compressed pixels piece by piece, and hears when they have led to a row. */
export interface Compressed {
  compressed(): Steps<Uint8Array | undefined>;
  noteRow?(): void;
}

export class ChunkReader implements Compressed {
  /** These count only before the pixels. */
  palette: Uint8Array | undefined;
  transparency: Uint8Array | undefined;
  #type = "";
  #left = 0;
  #crc = 0;
  #pixelsBegun = false;
  /** The position in the file at the last row, and the chunks since then. */
  #lastRow = 0;
  #idleChunks = 0;
  /** The compressed pixels so far of an interlaced PNG, and the position in the file by which they should have ended. */
  #kept: { pieces: Uint8Array[]; end: number } | undefined;

  constructor(readonly input: Input) {}

  *header(): Steps<Header> {
    if (!PNG.test(yield* this.input.preview(SIGNATURE_BYTES))) throw badInput("this is not a PNG image");
    const signature = String.fromCharCode(...(yield* this.#read(SIGNATURE.length)));
    if (signature !== SIGNATURE) throw damaged("its signature is wrong, as after a copy in text mode");
    yield* this.#open();
    if (this.#type === "IHDR" && this.#left === HEADER_BYTES) {
      const bytes = (yield* this.#piece()).slice();
      yield* this.#close();
      const [width, height] = [viewOf(bytes).getUint32(0), viewOf(bytes).getUint32(4)];
      const [depth, colorType, compression, filter, interlace] = bytes.subarray(8);
      const form = FORMS[colorType];
      if (width && height && form?.depths.includes(depth) && !compression && !filter && interlace <= 1) {
        const rowBytes = 8 + (width * form.channels * depth) / 8;
        if (interlace) this.#kept = { pieces: [], end: MAX_IDLE_BYTES + 2 * height * rowBytes };
        yield* this.#open();
        return { width, height, depth, colorType, channels: form.channels, interlaced: interlace === 1 };
      }
    }
    throw damaged("its header is not valid");
  }

  /** The next piece of the compressed pixels, or undefined once the last chunk has been read. */
  *compressed(): Steps<Uint8Array | undefined> {
    for (; this.#type; yield) {
      const end = Math.min(this.#lastRow + MAX_IDLE_BYTES, this.#kept?.end ?? Number.POSITIVE_INFINITY);
      if (this.input.position > end || this.#idleChunks > MAX_IDLE_CHUNKS) {
        throw badInput("this PNG has too many chunks with no row of pixels");
      }
      if (this.#left === 0) {
        yield* this.#next();
        continue;
      }
      const piece = yield* this.#piece();
      if (this.#type === "IDAT") {
        this.#pixelsBegun = true;
        this.#kept?.pieces.push(piece.slice());
        return piece;
      }
      if (this.#type === "PLTE" && !this.#pixelsBegun) this.palette ??= piece.slice();
      if (this.#type === "tRNS" && !this.#pixelsBegun) this.transparency ??= piece.slice();
    }
    return undefined;
  }

  /** The compressed pixels of an interlaced PNG again, from their start up to where `stopKeeping` is called. */
  replay(): Compressed {
    const pieces = this.#kept?.pieces ?? [];
    let next = 0;
    return {
      *compressed() {
        yield;
        return pieces[next++];
      },
    };
  }

  stopKeeping(): void {
    this.#kept = undefined;
  }

  noteRow(): void {
    this.#lastRow = this.input.position;
    this.#idleChunks = 0;
  }

  *#next(): Steps {
    yield* this.#close();
    // An animation's further frames may be of any length, and are not read.
    if (this.#type === "IEND" || (this.#type === "fdAT" && this.#pixelsBegun)) this.#type = "";
    else yield* this.#open();
    this.#idleChunks++;
  }

  *#read(count: number): Steps<Uint8Array> {
    const bytes = yield* this.input.read(count);
    if (!bytes) throw damaged("it is cut short");
    return bytes;
  }

  *#open(): Steps {
    const bytes = yield* this.#read(8);
    const isFirst = this.#type === "";
    this.#left = viewOf(bytes).getUint32(0);
    this.#type = String.fromCharCode(...bytes.subarray(4));
    this.#crc = crc32.buf(bytes.subarray(4));
    // A capital first letter marks a chunk without which the image cannot be understood.
    if (!isFirst && !/^([a-z]|PLTE|IDAT|IEND)/.test(this.#type)) {
      throw badInput(`this PNG has a critical chunk that is unknown or out of place: ${show(this.#type)}`);
    }
  }

  /** The view is good until the next read. */
  *#piece(): Steps<Uint8Array> {
    const piece = yield* this.#read(Math.min(this.#left, PIECE));
    this.#left -= piece.length;
    this.#crc = crc32.buf(piece, this.#crc);
    return piece;
  }

  *#close(): Steps {
    const { position } = this.input;
    if (viewOf(yield* this.#read(4)).getInt32(0) !== this.#crc)
      throw damaged(`the checksum at byte ${position} does not match`);
  }
}
