// Pixels of several samples.

import { viewOf } from "../grid/bits.js";
import { isDark, type PixelFormat, pixelTest, type Samples, toByte } from "./pixels.js";

/** Grey, with or without alpha; red, green and blue, of which one colour may be `clear`; or those and alpha. */
export function manyChannels(channels: number, max: number, clear: number[] = []): PixelFormat {
  const green = channels < 3 ? 0 : 1;
  const hasAlpha = channels % 2 === 0;
  const converter: PixelFormat["converter"] = (rule, simd) => {
    const { threshold, invert, mask, alpha } = rule;
    const test = channels > 1 && clear.length === 0 ? pixelTest(rule) : undefined;
    const cellAt = (samples: Samples, at: number): number => {
      const r = samples[at];
      const g = samples[at + green];
      const b = samples[at + 2 * green];
      const isClear = clear.length > 0 && r === clear[0] && g === clear[1] && b === clear[2];
      const a = hasAlpha ? samples[at + channels - 1] : max * +!isClear;
      if (alpha) return +invert ^ +(a > 0);
      if (mask) return +invert ^ +(a > 0 && r + g + b > 0);
      return +invert ^ isDark(threshold, toByte(r, max), toByte(g, max), toByte(b, max), toByte(a, max));
    };
    return (samples, cells) => {
      if (!(samples instanceof Uint8Array))
        for (let x = 0; x < cells.length; x++) cells[x] = cellAt(samples, x * channels);
      else if (simd && test) simd.convertPixels(samples, channels, test, cells);
      else convertRuns(samples, cells, channels, cellAt);
    };
  };
  return { channels, max, converter };
}

/** A pixel of bytes fits a word, so one that repeats its neighbour costs a single comparison. */
function convertRuns(
  samples: Uint8Array,
  cells: Uint8Array,
  channels: number,
  cellAt: (samples: Samples, at: number) => number,
): void {
  const view = viewOf(samples);
  const lastWord = samples.length - 4;
  let cell = 0;
  for (let x = 0, at = 0, before = 0, end = cells.length; x < end; x++, at += channels) {
    const word = at <= lastWord ? view.getInt32(at, true) : ~before;
    if (word !== before || x === 0) cell = cellAt(samples, at);
    before = word;
    cells[x] = cell;
  }
}
