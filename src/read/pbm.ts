// PBM images: P1 has a digit for each pixel and P4 a bit. Width comes first, and 1 is cheese.

import { unpackBits } from "../bit-rows.js";
import { badInput, type Place, show } from "../errors.js";
import type { TextSink } from "../sink.js";
import type { Steps } from "../steps.js";
import type { Warning } from "../types.js";
import type { Input } from "./input.js";
import { Table } from "./table.js";

const LF = 0x0a;
const CR = 0x0d;
const HASH = 0x23;
const DIGIT_ZERO = 0x30;
const END = -1;
/** How many bytes of space and comment may come in a row, so that an endless run is refused. */
const MAX_GAP = 2 ** 20;

type Push = (cells: Uint8Array) => void;

function isSpace(byte: number): boolean {
  return byte === 0x20 || (byte >= 0x09 && byte <= CR);
}

/** Walks the parts of a PBM that are text. */
class Cursor {
  readonly place: Place = { line: 1, column: 1 };
  private previous = 0;
  private inComment = false;
  private gap = 0;

  constructor(private readonly input: Input) {}

  advance(): number {
    const byte = this.input.bytes[this.input.start++];
    if (byte === CR || (byte === LF && this.previous !== CR)) this.place.line++;
    this.place.column = byte === CR || byte === LF ? 1 : this.place.column + 1;
    this.previous = byte;
    return byte;
  }

  /** The next byte that is not space or comment, left unread, or END if none has arrived. */
  peek(): number {
    const { input } = this;
    for (; input.start < input.end; this.advance()) {
      const byte = input.bytes[input.start];
      this.inComment = byte === HASH || (this.inComment && byte !== LF && byte !== CR);
      if (!this.inComment && !isSpace(byte)) {
        this.gap = 0;
        return byte;
      }
      if (++this.gap > MAX_GAP) throw badInput("no pixel found after this much text, so reading stopped", this.place);
    }
    return END;
  }

  *waitAndPeek(): Steps<number> {
    while (this.peek() === END && (yield* this.input.need(1)));
    return this.peek();
  }

  *number(name: string): Steps<number> {
    yield* this.waitAndPeek();
    yield* this.input.need(20);
    const digits = /^\d+(?![^\s#])/.exec(String.fromCharCode(...this.input.peek(20)))?.[0];
    if (!digits) throw badInput(`expected the PBM's ${name}`, this.place);
    for (const _ of digits) this.advance();
    return Number(digits);
  }

  /** Fills `cells` from `x` on with the digits that have arrived. Returns how far it got. */
  digits(cells: Uint8Array, x: number): number {
    for (; x < cells.length && this.peek() !== END; x++) {
      const byte = this.input.bytes[this.input.start];
      if ((byte ^ DIGIT_ZERO) > 1) throw badInput(`${show(String.fromCharCode(byte))} is neither 0 nor 1`, this.place);
      cells[x] = this.advance() & 1;
    }
    return x;
  }
}

export function* readPbm(input: Input, sink: TextSink, invert: boolean): Steps<Warning[]> {
  const cursor = new Cursor(input);
  const table = new Table(sink);
  cursor.advance();
  const plain = cursor.advance() === DIGIT_ZERO + 1;
  const windowsLines = input.peek(2).join() === `${CR},${LF}`;
  const width = yield* cursor.number("width");
  const height = yield* cursor.number("height");
  table.declare({ width, height }, cursor.place);
  const push = (cells: Uint8Array): void =>
    table.push(invert ? cells.map((cell) => cell ^ 1) : cells, cursor.place.line);
  if (plain) yield* readDigits(input, cursor, table, push);
  else {
    yield* endHeader(input, cursor, windowsLines);
    yield* readBits(input, table, push);
  }
  table.close(cursor.place);

  const next = yield* cursor.waitAndPeek();
  if (plain && (next ^ DIGIT_ZERO) >>> 1 === 0) throw badInput("more pixels than the size declares", cursor.place);
  if (next !== END) table.warn("passed over the data after the image", plain ? cursor.place.line : undefined);
  return table.warnings;
}

function* readDigits(input: Input, cursor: Cursor, table: Table, push: Push): Steps {
  const cells = new Uint8Array(table.width);
  for (let x = 0; !table.full && (yield* input.need(1)); ) {
    x = cursor.digits(cells, x);
    if (x < table.width) continue;
    push(cells);
    x = 0;
  }
}

/** One space ends the header, after any comment. The next byte is pixels, whatever it looks like. */
function* endHeader(input: Input, cursor: Cursor, windowsLines: boolean): Steps {
  if (!(yield* input.need(1))) return;
  let byte = cursor.advance();
  for (
    let left = byte === HASH ? MAX_GAP : 0;
    left > 0 && byte !== LF && byte !== CR && (yield* input.need(1));
    left--
  ) {
    byte = cursor.advance();
  }
  if (windowsLines && byte === CR && (yield* input.need(1)) && input.bytes[input.start] === LF) cursor.advance();
}

function* readBits(input: Input, table: Table, push: Push): Steps {
  const cells = new Uint8Array(table.width);
  const length = (table.width + 7) >> 3;
  while (!table.full && (yield* input.need(length))) {
    unpackBits(input.peek(length), cells);
    input.start += length;
    push(cells);
    yield;
  }
}
