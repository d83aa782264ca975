// Gathers, as an image's rows go by, the facts from which its warning is chosen.

import type { ImageRule } from "../base/options.js";
import { viewOf } from "../grid/bits.js";
import type { Simd } from "../grid/sink.js";
import { type Converter, converterOf } from "./convert.js";
import { AS_MASK, type CellAt, cellReader, type PixelFormat, type Samples } from "./rule.js";
import type { Facts } from "./warnings.js";

const SHOWN: ImageRule = { by: "alpha", invert: false };
/** The inside of a cut-out is often just short of 255. */
const SOLID: ImageRule = { by: "alpha", threshold: 240, invert: false };
const BEYOND_HALO: ImageRule = { by: "alpha", threshold: 128, invert: false };

/** Other rules are tried on every row of an image up to this size. On a larger one, that would double the time. */
const SMALL_IMAGE = 256 ** 2;
/** A prime, so that the rows that are tried do not keep step with a sheet of tiles. */
const SAMPLED_ROWS = 7;

type Shade = "clear" | "faint" | "zero" | "other";

const AIR = 1;
const CHEESE = 2;
const BOTH = AIR | CHEESE;

/** Whether every pixel repeats the one before. Bytes go four at a time, since a canvas is often mostly blank. */
function isOnePixel(samples: Samples, channels: number): boolean {
  let i = channels;
  if (samples instanceof Uint8Array) {
    const view = viewOf(samples);
    for (const last = samples.length - 4; i <= last && view.getInt32(i, true) === view.getInt32(i - channels, true); )
      i += 4;
  }
  while (i < samples.length && samples[i] === samples[i - channels]) i++;
  return i >= samples.length;
}

function kindsIn(cells: Uint8Array): number {
  if (!isOnePixel(cells, 1)) return BOTH;
  return cells[0] ? CHEESE : AIR;
}

/** Whether `some` has cheese in any cell where `others` has air. */
function hasMoreCheese(some: Uint8Array, others: Uint8Array): boolean {
  const [these, those] = [viewOf(some), viewOf(others)];
  let x = 0;
  for (const last = some.length - 4; x <= last && (these.getInt32(x, true) & ~those.getInt32(x, true)) === 0; ) x += 4;
  while (x < some.length && some[x] <= others[x]) x++;
  return x < some.length;
}

export class Survey {
  readonly #cellAt: Record<"rule" | "mask" | "shown" | "beyondHalo", CellAt>;
  readonly #convert: Record<"mask" | "shown" | "solid", Converter>;
  readonly #edge = { pixels: 0, cheese: 0, clear: 0, faint: 0, zero: 0, other: 0 };
  readonly #lastOnEdge: { samples: number[]; cell: number; shade: Shade } = { samples: [], cell: 0, shade: "other" };
  readonly #kinds = { rule: 0, mask: 0, shown: 0 };
  readonly #scratch: Uint8Array;
  #firstPixel: number[] | undefined;
  #rowsOfCells = 0;
  #varied = false;
  #solidAir = false;

  constructor(
    readonly size: { width: number; height: number },
    readonly format: PixelFormat,
    readonly rule: ImageRule,
    simd?: Simd,
  ) {
    const read = (by: ImageRule): CellAt => cellReader(format, by);
    const convert = (by: ImageRule): Converter => converterOf(format, by, simd);
    this.#cellAt = { rule: read(rule), mask: read(AS_MASK), shown: read(SHOWN), beyondHalo: read(BEYOND_HALO) };
    this.#convert = { mask: convert(AS_MASK), shown: convert(SHOWN), solid: convert(SOLID) };
    this.#scratch = new Uint8Array(size.width);
  }

  /**
   * Takes the pixels at every `dx`th column from `left` in row `y`.
   * Returns whether they may be news, which they are not while every pixel so far has been the same.
   */
  lookAtPixels(samples: Samples, y: number, left: number, dx: number): boolean {
    const { channels } = this.format;
    for (let x = 0, step = this.#edgeStep(y); x < this.size.width; x += step) {
      if ((x - left) % dx === 0) this.#countEdge(samples, ((x - left) / dx) * channels);
    }
    this.#firstPixel ??= Array.from({ length: channels }, (_, i) => samples[i]);
    this.#varied ||= this.#firstPixel.some((sample, i) => sample !== samples[i]) || !isOnePixel(samples, channels);
    return this.#varied || this.#rowsOfCells === 0;
  }

  /** Takes the cells that the rule made of pixels that were news. */
  lookAtCells(samples: Samples, cells: Uint8Array, y: number): void {
    const { width, height } = this.size;
    // The first row is always sampled, and so is the first to differ from it. That settles a mask of two values.
    const isSampled = this.#rowsOfCells++ < 2 || width * height <= SMALL_IMAGE || y % SAMPLED_ROWS === 0;
    const kinds = this.#kinds;
    if (kinds.rule !== BOTH) kinds.rule |= kindsIn(cells);
    if (kinds.rule !== BOTH) {
      // Labels come as one channel, which is quick enough to try in full.
      if (isSampled || this.format.channels === 1) kinds.mask |= kindsIn(this.#cellsBy("mask", samples));
      if (isSampled) kinds.shown |= kindsIn(this.#cellsBy("shown", samples));
    }
    if (isSampled && this.rule.by === "brightness") {
      this.#solidAir ||= hasMoreCheese(this.#cellsBy("solid", samples), cells);
    }
  }

  /** Takes a row of an image in which one bit is cheese and the other air. Only its edge can raise a doubt. */
  lookAtBits(row: Uint8Array, y: number): void {
    for (let x = 0, step = this.#edgeStep(y); x < this.size.width; x += step) {
      this.#countEdge([(row[x >> 3] >> (~x & 7)) & 1], 0);
    }
  }

  facts(): Facts {
    const { pixels, cheese, clear, faint, zero } = this.#edge;
    const { rule, mask, shown } = this.#kinds;
    return {
      rule: this.rule,
      lacks: ({ [AIR]: "cheese", [CHEESE]: "air" } as const)[rule],
      varied: this.#varied,
      splitByMask: mask === BOTH,
      splitByAlpha: shown === BOTH,
      solidAir: this.#solidAir,
      edge: { cheese: cheese / pixels, clear: clear / pixels, faint: faint / pixels, zero: zero / pixels },
    };
  }

  #cellsBy(rule: "mask" | "shown" | "solid", samples: Samples): Uint8Array {
    const cells = this.#scratch.subarray(0, samples.length / this.format.channels);
    this.#convert[rule](samples, cells);
    return cells;
  }

  /** The columns from one pixel of the edge to the next, in row `y`. */
  #edgeStep(y: number): number {
    return y === 0 || y === this.size.height - 1 ? 1 : Math.max(1, this.size.width - 1);
  }

  /** An edge is mostly one pixel over and over, so a pixel is judged only if it differs from the last. */
  #countEdge(samples: Samples, at: number): void {
    const last = this.#lastOnEdge;
    let isNew = false;
    for (let i = 0; i < this.format.channels; i++) {
      isNew ||= last.samples[i] !== samples[at + i];
      last.samples[i] = samples[at + i];
    }
    if (isNew) {
      last.cell = this.#cellAt.rule(samples, at);
      last.shade = this.#shadeOf(samples, at);
    }
    this.#edge.pixels++;
    this.#edge.cheese += last.cell;
    this.#edge[last.shade]++;
  }

  #shadeOf(samples: Samples, at: number): Shade {
    const { mask, shown, beyondHalo } = this.#cellAt;
    if (!shown(samples, at)) return "clear";
    if (!beyondHalo(samples, at)) return "faint";
    return mask(samples, at) ? "other" : "zero";
  }
}
