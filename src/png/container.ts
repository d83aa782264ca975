// The chunks of a PNG file: checked on the way in, and rebuilt with the pixels alone.

import { badInput, type CheeseError } from "../base/errors.js";
import { type CellLimit, checkLimits } from "../base/limits.js";

export const PNG_LIMIT: CellLimit = { power: 28, of: "a PNG" };

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
/** The signature and the IHDR chunk. */
export const HEADER_BYTES = 33;
/** A chunk's length, type and checksum. */
const FRAME_BYTES = 12;

export const INDEXED = 3;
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

export interface Container extends Header {
  palette: Uint8Array;
  transparency: Uint8Array;
  compressed: Uint8Array[];
}

export function damaged(cause: string): CheeseError {
  return badInput(`this PNG is damaged: ${cause}`);
}

export function isPng(bytes: Uint8Array): boolean {
  return SIGNATURE.slice(0, 4).every((byte, i) => bytes[i] === byte);
}

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Reads the first HEADER_BYTES, and refuses an image that is too large. */
export function readHeader(bytes: Uint8Array): Header {
  if (!isPng(bytes)) throw badInput("this is not a PNG image");
  if (bytes.length < HEADER_BYTES) throw damaged("it is cut short");
  const width = viewOf(bytes).getUint32(16);
  const height = viewOf(bytes).getUint32(20);
  const [depth, colorType, compression, filter, interlace] = bytes.subarray(24, 29);
  const form = FORMS[colorType];
  const framed = SIGNATURE.every((byte, i) => bytes[i] === byte) && typeAt(bytes, SIGNATURE.length) === "IHDR";
  if (!framed || !width || !height || !form?.depths.includes(depth) || compression || filter || interlace > 1) {
    throw damaged("its header is not valid");
  }
  checkLimits(width, height, PNG_LIMIT);
  return { width, height, depth, colorType, channels: form.channels, interlaced: interlace === 1 };
}

function typeAt(bytes: Uint8Array, chunk: number): string {
  return String.fromCharCode(...bytes.subarray(chunk + 4, chunk + 8));
}

function crcTable(): Uint32Array {
  return Uint32Array.from({ length: 256 }, (_, byte) => {
    let crc = byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    return crc;
  });
}

export function readContainer(bytes: Uint8Array): Container {
  const none = new Uint8Array(0);
  const png: Container = { ...readHeader(bytes), palette: none, transparency: none, compressed: [] };
  const view = viewOf(bytes);
  const table = crcTable();
  for (let at = SIGNATURE.length; at + FRAME_BYTES <= bytes.length; ) {
    const end = at + 8 + view.getUint32(at);
    if (end + 4 > bytes.length) break;
    let crc = -1;
    for (let i = at + 4; i < end; i++) crc = (crc >>> 8) ^ table[(crc ^ bytes[i]) & 0xff];
    if (~crc !== view.getInt32(end)) throw damaged(`the checksum at byte ${end} does not match`);

    const type = typeAt(bytes, at);
    const data = bytes.subarray(at + 8, end);
    if (type === "IEND") return png;
    if (type === "IDAT") png.compressed.push(data);
    if (type === "PLTE") png.palette = data;
    if (type === "tRNS") png.transparency = data;
    at = end + 4;
  }
  throw damaged("it is cut short");
}

/** A PNG with no interlacing, no checksums and no chunk but the pixels. */
export function barePng({ width, height, depth, colorType }: Header, compressed: Uint8Array[]): Uint8Array {
  const length = compressed.reduce((sum, part) => sum + part.length, 0);
  const bytes = new Uint8Array(HEADER_BYTES + length + 2 * FRAME_BYTES);
  const view = viewOf(bytes);
  const frame = (at: number, type: string, size: number): void => {
    view.setUint32(at, size);
    bytes.set(new TextEncoder().encode(type), at + 4);
  };
  bytes.set(SIGNATURE);
  frame(SIGNATURE.length, "IHDR", 13);
  view.setUint32(16, width);
  view.setUint32(20, height);
  bytes.set([depth, colorType], 24);
  frame(HEADER_BYTES, "IDAT", length);
  let at = HEADER_BYTES + 8;
  for (const part of compressed) {
    bytes.set(part, at);
    at += part.length;
  }
  frame(at + 4, "IEND", 0);
  return bytes;
}
