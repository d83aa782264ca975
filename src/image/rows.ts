// A picture that comes a row at a time. With no option, its rows are held until the rule has been chosen.

import type { ImageRule } from "../base/options.js";
import type { Steps } from "../base/steps.js";
import type { Warning } from "../base/types.js";
import { inverted, samplesOf } from "../grid/bits.js";
import type { FileSink } from "../grid/sink.js";
import { choose, ruleOfPalette } from "./choose.js";
import { type Sender, senderOf } from "./convert.js";
import { HeldRows } from "./held.js";
import { bytesInRow, type Picture } from "./pixels.js";
import { cellReader } from "./rule.js";

export class ImageRows {
  warnings: Warning[] = [];
  #send: Sender | undefined;
  /** For a picture of one bit a pixel, where one value is cheese and the other air: which is air. */
  #airBit: number | undefined;
  #held: HeldRows | undefined;

  constructor(
    readonly picture: Picture,
    given: ImageRule | undefined,
    readonly sink: FileSink,
  ) {
    const rule = given ?? ruleOfPalette(picture.format);
    if (rule) this.#use(rule);
  }

  /** Takes the next row as a file stores it. */
  *push(row: Uint8Array): Steps {
    const { width, format } = this.picture;
    if (this.#airBit !== undefined) {
      this.sink.pushBits(this.#airBit ? inverted(row) : row);
      yield;
    } else if (this.#send) yield* this.#send(samplesOf(row, format.depth, width * format.channels));
    else {
      this.#held ??= new HeldRows(bytesInRow(this.picture), this.sink.simd);
      this.#held.add(row);
      this.sink.rowsRead = this.#held.count;
      if (this.#held.isFull || this.#held.count === this.picture.height) yield* this.#release(this.#held);
    }
  }

  *#release(held: HeldRows): Steps {
    const { rule, warnings } = yield* choose({ ...this.picture, rows: held.count, reader: () => held.reader() });
    this.#use(rule);
    [this.warnings, this.#held] = [warnings, undefined];
    const rowAt = held.reader();
    for (let y = 0; y < held.count; y++) yield* this.push(rowAt(y).bytes);
  }

  #use(rule: ImageRule): void {
    const { format } = this.picture;
    const [ofZero, ofOne] =
      format.depth > 1 ? [] : [0, 1].map((bit) => cellReader(format, rule)(Uint8Array.of(bit), 0));
    if (ofZero !== ofOne) this.#airBit = ofZero;
    this.#send = senderOf(this.picture, rule, this.sink);
  }
}
