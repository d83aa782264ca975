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
  else if (step === 3)
    for (let i = 0, red = 0, green = 0, blue = 0, end = bytes.length; i < end; i += 3) {
      bytes[i] = red = (bytes[i] + red) & 255;
      bytes[i + 1] = green = (bytes[i + 1] + green) & 255;
      bytes[i + 2] = blue = (bytes[i + 2] + blue) & 255;
    }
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

/** Where a row is like the one above, its stored bytes are 0 and the guess is the byte above: a word at a time. */
function paeth({ bytes, words }: Row, { bytes: bytesAbove, words: wordsAbove }: Row, step: number): void {
  const wordsBack = Math.ceil(step / 4);
  for (let i = 0, alike = wordsBack, end = words.length; i < end; i++) {
    if (alike >= wordsBack && words[i] === 0) {
      words[i] = wordsAbove[i];
      continue;
    }
    for (let at = 4 * i, last = Math.min(at + 4, bytes.length); at < last; at++) {
      const above = bytesAbove[at];
      bytes[at] += at < step ? above : nearest(bytes[at - step], above, bytesAbove[at - step]);
    }
    alike = words[i] === wordsAbove[i] ? alike + 1 : 0;
  }
}

/** Whichever neighbour is nearest to `left + above - corner`. It has no branch, which a photograph would defeat. */
function nearest(left: number, above: number, corner: number): number {
  const toLeft = Math.abs(above - corner);
  const toAbove = Math.abs(left - corner);
  const toCorner = Math.abs(left + above - 2 * corner);
  const side = ifNegative(toAbove - toLeft, above, left);
  return ifNegative(toCorner - ifNegative(toAbove - toLeft, toAbove, toLeft), corner, side);
}

function ifNegative(value: number, then: number, otherwise: number): number {
  return otherwise ^ ((then ^ otherwise) & (value >> 31));
}

const FILTERS: ((row: Row, above: Row, step: number) => void)[] = [none, sub, up, average, paeth];
