// Undoes PNG's filters, which store each byte as its difference from a guess.

import type { Steps } from "../base/steps.js";
import type { Input } from "../read/input.js";
import { damaged, type Header } from "./chunks.js";
import { undecodable } from "./inflate.js";

class Row {
  readonly bytes: Uint8Array;
  readonly words: Int32Array;

  constructor(length: number) {
    this.words = new Int32Array(Math.ceil(length / 4));
    this.bytes = new Uint8Array(this.words.buffer, 0, length);
  }
}

/** The rows of a whole image, or of one pass, that is `width` pixels wide. */
export class Scanlines {
  /** The bytes in a pixel, and 1 at least. */
  readonly #step: number;
  #row: Row;
  #above: Row;

  constructor(
    readonly pixels: Input,
    { channels, depth }: Header,
    width: number,
  ) {
    const length = Math.ceil((width * channels * depth) / 8);
    this.#step = Math.ceil((channels * depth) / 8);
    [this.#row, this.#above] = [new Row(length), new Row(length)];
  }

  /** Passes the next row, and gives it as it is stored, after its filter's byte. */
  *skip(): Steps<Uint8Array> {
    const filtered = yield* this.pixels.read(1 + this.#row.bytes.length);
    if (!filtered) throw damaged("it holds fewer pixels than its header declares");
    return filtered;
  }

  /** What this gives must be left as it is. */
  *next(): Steps<Uint8Array> {
    const filtered = yield* this.skip();
    const [row, above] = [this.#above, this.#row];
    [this.#row, this.#above] = [row, above];
    const filter = FILTERS[filtered[0]];
    if (!filter) throw undecodable();
    row.bytes.set(filtered.subarray(1));
    filter(row, above, this.#step);
    return row.bytes;
  }
}

/** Adds four pairs of bytes, with no carry between them. */
function addBytes(a: number, b: number): number {
  return (((a & 0x7f7f7f7f) + (b & 0x7f7f7f7f)) | 0) ^ ((a ^ b) & 0x80808080);
}

function none(): void {}

// Each filter takes one byte of the pixel at a time along the row, so that its neighbours stay in
// registers. Where a pixel is a word, the common cases take all four bytes at once.

function sub({ bytes, words }: Row, _: Row, step: number): void {
  if (step === 4)
    for (let i = 0, left = 0, end = words.length; i < end; i++) words[i] = left = addBytes(words[i], left);
  else
    for (let first = 0; first < step; first++) {
      for (let i = first, left = 0, end = bytes.length; i < end; i += step) bytes[i] = left = (bytes[i] + left) & 255;
    }
}

function up({ words }: Row, { words: above }: Row): void {
  for (let i = 0, end = words.length; i < end; i++) words[i] = addBytes(words[i], above[i]);
}

function average({ bytes }: Row, { bytes: above }: Row, step: number): void {
  for (let first = 0; first < step; first++) {
    for (let i = first, left = 0, end = bytes.length; i < end; i += step)
      bytes[i] = left = (bytes[i] + ((left + above[i]) >> 1)) & 255;
  }
}

function paeth(row: Row, rowAbove: Row, step: number): void {
  if (step === 4) paethByWord(row.words, rowAbove.words);
  else for (let first = 0; first < step; first++) paethByByte(row.bytes, rowAbove.bytes, first, step);
}

function paethByByte(bytes: Uint8Array, bytesAbove: Uint8Array, first: number, step: number): void {
  for (let i = first, left = 0, corner = 0, end = bytes.length; i < end; i += step) {
    const above = bytesAbove[i];
    bytes[i] = left = (bytes[i] + nearest(left, above, corner)) & 255;
    corner = above;
  }
}

function paethByWord(words: Int32Array, wordsAbove: Int32Array): void {
  for (let i = 0, left = 0, corner = 0, end = words.length; i < end; i++) {
    const above = wordsAbove[i];
    let guess = above === corner ? left : 0;
    for (let shift = 0; above !== corner && shift < 32; shift += 8) {
      guess |= nearest((left >> shift) & 255, (above >> shift) & 255, (corner >> shift) & 255) << shift;
    }
    words[i] = left = addBytes(words[i], guess);
    corner = above;
  }
}

/** Whichever neighbour is nearest to `left + above - corner`. */
function nearest(left: number, above: number, corner: number): number {
  if (above === corner) return left;
  const toLeft = Math.abs(above - corner);
  const toAbove = Math.abs(left - corner);
  const toCorner = Math.abs(left + above - 2 * corner);
  return toLeft <= toAbove && toLeft <= toCorner ? left : toAbove <= toCorner ? above : corner;
}

const FILTERS: ((row: Row, above: Row, step: number) => void)[] = [none, sub, up, average, paeth];
