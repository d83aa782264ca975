// An image on its way to a sink: its rows become cells, and are shown to a survey.

import type { ImageRule } from "../base/options.js";
import type { FileSink } from "../grid/sink.js";
import { type Converter, converterOf, samplesOf } from "./convert.js";
import { type CellAt, cellReader, type PixelFormat, type Samples } from "./rule.js";
import { Survey } from "./survey.js";

export class ImageRows {
  readonly survey: Survey;
  readonly #cellAt: CellAt;
  readonly #convert: Converter;
  /** For an image of one bit a pixel, where one value is cheese and the other air: which is air. */
  readonly #airBit: number | undefined;
  readonly #cells: Uint8Array;
  #y = 0;

  constructor(
    readonly sink: FileSink,
    readonly size: { width: number; height: number },
    readonly format: PixelFormat,
    rule: ImageRule,
  ) {
    this.survey = new Survey(size, format, rule, sink.simd);
    this.#convert = converterOf(format, rule, sink.simd);
    this.#cellAt = cellReader(format, rule);
    const [ofZero, ofOne] = format.max === 1 ? [0, 1].map((bit) => this.#cellAt([bit], 0)) : [];
    this.#airBit = ofZero === ofOne ? undefined : ofZero;
    // With room to spare, so that `invert` can work in whole words.
    this.#cells = new Uint8Array(new ArrayBuffer(size.width + 3), 0, size.width);
  }

  /** Takes the next row as a file stores it. */
  pushStored(row: Uint8Array, depth: number): void {
    if (depth !== 1 || this.#airBit === undefined) {
      this.pushSamples(samplesOf(row, depth, this.size.width * this.format.channels));
      return;
    }
    this.survey.lookAtBits(row, this.#y++);
    this.sink.pushBits(this.#airBit ? invert(row, this.#cells.subarray(0, row.length)) : row);
  }

  pushSamples(samples: Samples): void {
    this.convert(samples, this.#cells, this.#y++);
    this.sink.push(this.#cells);
  }

  /** Makes cells of the pixels of row `y`, or of those at every `dx`th column from `left`. */
  convert(samples: Samples, cells: Uint8Array, y: number, left = 0, dx = 1): void {
    if (this.survey.lookAtPixels(samples, y, left, dx)) {
      this.#convert(samples, cells);
      this.survey.lookAtCells(samples, cells, y);
    } else cells.fill(this.#cellAt(samples, 0));
  }
}

function invert(bits: Uint8Array, into: Uint8Array): Uint8Array {
  const words = new Int32Array(into.buffer, 0, (bits.length + 3) >> 2);
  into.set(bits);
  for (let i = 0; i < words.length; i++) words[i] = ~words[i];
  return into;
}
