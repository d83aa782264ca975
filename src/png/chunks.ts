// The chunks of a PNG file, read as they come or written.

import { badInput, type CheeseError, show } from "../base/errors.js";
import type { Steps } from "../base/steps.js";
import { viewOf } from "../grid/bits.js";
import type { Input } from "../read/input.js";

export const SIGNATURE = "\x89PNG\r\n\x1a\n";
/** A PNG that is held whole may have 2 to this power of pixels. */
export const PNG_POWER = 28;
export const INDEXED = 3;

/** Deflate expands about a thousandfold at most, which bounds what one piece can become. */
const PIECE = 16384;
const HEADER_BYTES = 13;
/** By colour type. */
const FORMS: Record<number, { channels: number; depths: number[] }> = {
  0: { channels: 1, depths: [1, 2, 4, 8, 16] },
  2: { channels: 3, depths: [8, 16] },
  [INDEXED]: { channels: 1, depths: [1, 2, 4, 8] },
  4: { channels: 2, depths: [8, 16] },
  6: { channels: 4, depths: [8, 16] },
};
const CRC_TABLE = /* @__PURE__ */ Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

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

export function isPng(start: string): boolean {
  return start.startsWith(SIGNATURE.slice(0, 4));
}

function crcOf(bytes: Uint8Array, before = 0): number {
  let crc = ~before;
  for (let i = 0; i < bytes.length; i++) crc = (crc >>> 8) ^ CRC_TABLE[(crc ^ bytes[i]) & 0xff];
  return ~crc;
}

export function writeChunk(type: string, data: ArrayLike<number>): Uint8Array {
  const chunk = new Uint8Array(data.length + 12);
  chunk.set(new TextEncoder().encode(type), 4);
  chunk.set(data, 8);
  viewOf(chunk).setUint32(0, data.length);
  viewOf(chunk).setInt32(chunk.length - 4, crcOf(chunk.subarray(4, -4)));
  return chunk;
}

export class ChunkReader {
  palette: Uint8Array | undefined;
  transparency: Uint8Array | undefined;
  #type = "";
  #left = 0;
  #crc = 0;

  constructor(readonly input: Input) {}

  *header(): Steps<Header> {
    if (!isPng(yield* this.input.preview(4))) throw badInput("this is not a PNG image");
    const signature = String.fromCharCode(...(yield* this.#read(SIGNATURE.length)));
    yield* this.#open();
    if (signature === SIGNATURE && this.#type === "IHDR" && this.#left === HEADER_BYTES) {
      const bytes = yield* this.#piece();
      yield* this.#close();
      const [width, height] = [viewOf(bytes).getUint32(0), viewOf(bytes).getUint32(4)];
      const [depth, colorType, compression, filter, interlace] = bytes.subarray(8);
      const form = FORMS[colorType];
      if (width && height && form?.depths.includes(depth) && !compression && !filter && interlace <= 1) {
        yield* this.#open();
        return { width, height, depth, colorType, channels: form.channels, interlaced: interlace === 1 };
      }
    }
    throw damaged("its header is not valid");
  }

  /** The next piece of the compressed pixels, or undefined once the last chunk has been read. */
  *compressed(): Steps<Uint8Array<ArrayBuffer> | undefined> {
    for (; this.#type; yield) {
      const type = this.#type;
      if (this.#left === 0) {
        yield* this.#close();
        if (type === "IEND") this.#type = "";
        else yield* this.#open();
        continue;
      }
      const piece = yield* this.#piece();
      if (type === "IDAT") return piece;
      if (type === "PLTE") this.palette ??= piece;
      if (type === "tRNS") this.transparency ??= piece;
    }
    return undefined;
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
    this.#crc = crcOf(bytes.subarray(4));
    // A capital first letter marks a chunk without which the image cannot be understood.
    if (!isFirst && !/^([a-z]|PLTE|IDAT|IEND)/.test(this.#type)) {
      throw badInput(`this PNG has a critical chunk that is unknown or out of place: ${show(this.#type)}`);
    }
  }

  *#piece(): Steps<Uint8Array<ArrayBuffer>> {
    const piece = yield* this.#read(Math.min(this.#left, PIECE));
    this.#left -= piece.length;
    this.#crc = crcOf(piece, this.#crc);
    return piece.slice();
  }

  *#close(): Steps {
    const { position } = this.input;
    if (viewOf(yield* this.#read(4)).getInt32(0) !== this.#crc)
      throw damaged(`the checksum at byte ${position} does not match`);
  }
}
