// A picture that comes a row at a time. With no option, its first rows are held to choose the rule.

import { allocate } from "../base/limits.js";
import type { ImageRule } from "../base/options.js";
import type { Steps } from "../base/steps.js";
import type { Warning } from "../base/types.js";
import { inverted, samplesOf } from "../grid/bits.js";
import type { RowSink } from "../grid/sink.js";
import { choose } from "./choose.js";
import { type Sender, senderOf } from "./convert.js";
import { HEAD_PIXELS, look, runsOf } from "./look.js";
import type { Picture, Samples } from "./pixels.js";
import { cellReader } from "./rule.js";

export class ImageRows {
  warnings: Warning[] = [];
  #send: Sender | undefined;
  /** For a picture of one bit a pixel, where one value is cheese and the other air: which is air. */
  #airBit: number | undefined;
  #head: Samples | undefined;
  #held = 0;
  #skipped = 0;

  constructor(
    readonly picture: Picture,
    rule: ImageRule | undefined,
    readonly sink: RowSink,
  ) {
    if (rule) this.#use(rule);
  }

  /** Takes the next row as a file stores it. */
  *pushStored(row: Uint8Array, depth: number): Steps {
    if (depth === 1 && this.#airBit !== undefined && this.sink.pushBits)
      this.sink.pushBits(this.#airBit ? inverted(row) : row);
    else yield* this.push(samplesOf(row, depth, this.picture.width * this.picture.format.channels));
  }

  push(row: Samples): Steps {
    return this.#send ? this.#send(row) : this.#hold(row);
  }

  *#hold(row: Samples): Steps {
    const { width, height, format } = this.picture;
    const room = Math.min(height, Math.floor(HEAD_PIXELS / width));
    this.#head ??= allocate<Samples>(format.max > 255 ? Uint16Array : Uint8Array, room * row.length);
    this.#head.set(row, this.#held++ * row.length);
    const samples = this.#head.subarray(0, this.#held * row.length);
    // One blank row at the top stands for all of them.
    if (this.#held === 2 && runsOf(samples, format.channels)(0) === 2 * width) {
      this.#held--;
      this.#skipped++;
    }
    if (this.#held < room && this.#skipped + this.#held < height) return;

    const head = { samples: samples.subarray(0, this.#held * row.length), skipped: this.#skipped };
    const { rule, warnings } = choose(yield* look(this.picture, head));
    const send = this.#use(rule);
    [this.warnings, this.#head] = [warnings, undefined];
    for (let y = 0; y < head.skipped; y++) yield* send(samples.subarray(0, row.length));
    yield* send(head.samples);
  }

  #use(rule: ImageRule): Sender {
    const { format } = this.picture;
    const [ofZero, ofOne] = format.max > 1 ? [] : [0, 1].map((bit) => cellReader(format, rule)(Uint8Array.of(bit), 0));
    if (ofZero !== ofOne) this.#airBit = ofZero;
    this.#send = senderOf(this.picture, rule, this.sink);
    return this.#send;
  }
}
