// How pixels are stored, and what colour each is.

import { BLACK, type Color, colorOf, isOpaque, TRANSPARENT } from "../base/colors.js";

export type Samples = Uint8Array | Uint16Array | Float64Array;

export interface PixelFormat {
  /** Grey or an index; grey and alpha; red, green and blue; or those and alpha. */
  channels: number;
  /** The bits of a stored sample. The highest come first, as in PNG and netpbm. */
  depth: number;
  /** The greatest sample. */
  max: number;
  /** Where there is no alpha: the samples of the one colour that is transparent. */
  transparent?: number[] | undefined;
  /** The colour of each index. One past its end is black. */
  palette?: Color[] | undefined;
}

export type Picture = { width: number; height: number; format: PixelFormat };

/** A stored row, which begins at the byte `start`. `view` shows the same bytes. */
export type Row = { bytes: Uint8Array; view: DataView; start: number };

/** A picture whose stored rows can be read any number of times. */
export interface Readable extends Picture {
  /** How many rows there are to read. That is all of them, unless the picture was too detailed to hold. */
  rows: number;
  /** Starts at the top. The function takes rows in order, and what it gives is good until its next call. */
  reader(): (y: number) => Row;
}

export function bytesInRow({ width, format }: Picture): number {
  return Math.ceil((width * format.channels * format.depth) / 8);
}

/** A sample on the scale of a byte. Only 0 gives 0, so a small label of 16 bits is not lost. */
export function toByte(sample: number, max: number): number {
  return max === 255 ? sample : Math.max(Math.sign(sample), Math.round((sample * 255) / max));
}

/** The alpha of a pixel with no sample for that, from 0 to `max`. */
export function alphaOf(red: number, green: number, blue: number, { max, transparent: key }: PixelFormat): number {
  return key && red === key[0] && green === (key[1] ?? red) && blue === (key[2] ?? red) ? 0 : max;
}

/** A sample of the stored row that begins at the byte `start`. */
export function sampleAt(bytes: Uint8Array, index: number, depth: number, start = 0): number {
  if (depth === 8) return bytes[start + index];
  if (depth === 16) return (bytes[start + 2 * index] << 8) | bytes[start + 2 * index + 1];
  const bit = index * depth;
  return (bytes[start + (bit >> 3)] >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
}

/** The colour that a pixel shows. A transparent one keeps only its alpha, so what it hides cannot matter. */
export function colorAt(row: Row, x: number, format: PixelFormat): Color {
  const isBytes = format.max === 255 && !format.palette && !format.transparent;
  const color = isBytes ? colorOfBytes(row, x, format.channels) : colorOfSamples(row, x, format);
  return isOpaque(color) ? color : color & BLACK;
}

/** The usual case, kept small so that it is inlined. */
function colorOfBytes({ view, start }: Row, x: number, channels: number): Color {
  const at = start + x * channels;
  if (channels === 4) return view.getInt32(at, true);
  if (channels === 3) return BLACK | view.getUint16(at, true) | (view.getUint8(at + 2) << 16);
  return (view.getUint8(at) * 0x010101) | (channels === 2 ? view.getUint8(at + 1) << 24 : BLACK);
}

function colorOfSamples({ bytes, start }: Row, x: number, format: PixelFormat): Color {
  const { channels, depth, max, palette } = format;
  const at = x * channels;
  const red = sampleAt(bytes, at, depth, start);
  if (palette) return palette[red] ?? BLACK;
  const isGrey = channels < 3;
  const green = isGrey ? red : sampleAt(bytes, at + 1, depth, start);
  const blue = isGrey ? red : sampleAt(bytes, at + 2, depth, start);
  const alpha = channels % 2 ? alphaOf(red, green, blue, format) : sampleAt(bytes, at + channels - 1, depth, start);
  const shown = isGrey
    ? toByte(red, max) * 0x010101
    : colorOf(toByte(red, max), toByte(green, max), toByte(blue, max), 0);
  return shown | (alpha === max ? BLACK : toByte(alpha, max) << 24);
}

/** Gives each value of a picture of one channel a colour of its own, so that no two can be taken for one. */
export function withValuesAsColors(picture: Readable): Readable {
  const { max, transparent } = picture.format;
  const palette = Array.from({ length: max + 1 }, (_, value) =>
    value === transparent?.[0] ? TRANSPARENT : BLACK | value,
  );
  return { ...picture, format: { ...picture.format, palette } };
}
