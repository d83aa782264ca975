// Applies a rule: the loops that turn pixels into cells, and send them on.

import { colorOf } from "../base/colors.js";
import { toBytes } from "../base/contents.js";
import type { ImageRule } from "../base/options.js";
import type { Steps } from "../base/steps.js";
import { viewOf } from "../grid/bits.js";
import { notZero, type PixelTest, type RowSink, rowsPerBatch, type Simd } from "../grid/sink.js";
import type { Picture, PixelFormat, Samples } from "./pixels.js";
import { cellReader, darknessOf, pixelTest } from "./rule.js";

/** Pixels in a call. Given a whole batch, V8 may compile the loop during its first call, and keep that slower code. */
const RUN = 256;
/** Every call may share this, since a sink has taken the cells before there is a pause. */
const scratch = /* @__PURE__ */ new Uint8Array(65536);

/** Fills `cells` with 0 and 1, from the samples of as many pixels. */
type Converter = (samples: Samples, cells: Uint8Array) => void;

/** Sends the cells of any number of whole rows. */
export type Sender = (samples: Samples) => Steps;

export function senderOf({ width, height, format }: Picture, rule: ImageRule, sink: RowSink): Sender {
  const convert = converterOf(format, rule, width * height, sink.simd);
  return (samples) => sendBatches(samples, format.channels, convert, width * rowsPerBatch(width), sink);
}

function* sendBatches(samples: Samples, channels: number, convert: Converter, batch: number, sink: RowSink): Steps {
  for (let at = 0; at < samples.length; at += batch * channels, yield) {
    const part = samples.subarray(at, at + batch * channels);
    const cells = scratch.subarray(0, part.length / channels);
    convert(part, cells);
    sink.push(cells);
  }
}

function converterOf(format: PixelFormat, rule: ImageRule, pixels: number, simd?: Simd): Converter {
  const { channels, max, transparent } = format;
  const [cellAt, test] = [cellReader(format, rule), pixelTest(rule)];
  // A pixel of one sample has few values, so its cell is looked up, unless there are fewer pixels still.
  const table = channels === 1 && pixels > max ? tableOf(max, cellAt) : undefined;
  return (samples, cells) => {
    const isBytes = samples instanceof Uint8Array;
    if (isBytes && simd && table) simd.convertBytes(samples, table, cells);
    else if (isBytes && simd && channels > 1 && !transparent) simd.convertPixels(samples, channels, test, cells);
    else if (table && !(samples instanceof Float64Array)) lookUp(samples, table, cells);
    else {
      // The word of the last pixel may pass the end.
      const words = isBytes && channels > 1 ? cells.length - 1 : 0;
      const view = viewOf(toBytes(samples));
      for (let x = 0; x < words; x += RUN) convertRun(view, format, test, cells, x, Math.min(x + RUN, words));
      for (let x = words; x < cells.length; x++) cells[x] = cellAt(samples, x * channels);
    }
  };
}

function tableOf(max: number, cellAt: (samples: Samples, at: number) => number): Uint8Array {
  const [table, sample] = [new Uint8Array(max + 1), new Uint16Array(1)];
  for (let value = 0; value <= max; sample[0] = ++value) table[value] = cellAt(sample, 0);
  return table;
}

function lookUp(samples: Samples, table: Uint8Array, cells: Uint8Array): void {
  for (let x = 0; x < cells.length; x++) cells[x] = table[samples[x]];
}

/** Reads each pixel of 2 to 4 bytes as one word, with no branch on its value, which a photograph would defeat. */
function convertRun(
  view: DataView,
  format: PixelFormat,
  test: PixelTest,
  cells: Uint8Array,
  from: number,
  to: number,
): void {
  const { channels, transparent } = format;
  const { byDarkness } = test;
  const background = test.background & 0xffffff;
  // A number that was once a fraction may still be stored as one, which would slow the loop.
  const least = test.least | 0;
  const near = byDarkness ? 0 : least * least - 1;
  const [leastAlpha, flip] = [Math.ceil(test.alpha) | 0, test.invert ? 1 : 0];
  const key = transparent ? colorOf(transparent[0], transparent[1], transparent[2], 0) : -1;
  for (let x = from; x < to; x++) {
    let rgba = view.getInt32(x * channels, true);
    if (channels === 2) rgba = Math.imul(rgba & 255, 0x010101) | ((rgba >> 8) << 24);
    if (channels === 3) rgba = (rgba & 0xffffff) | (-notZero((rgba & 0xffffff) ^ key) << 24);
    const red = rgba & 255;
    const green = (rgba >> 8) & 255;
    const blue = (rgba >> 16) & 255;
    const alpha = rgba >>> 24;
    // This is negative for cheese.
    let excess = leastAlpha - 1 - alpha;
    if (byDarkness) excess = least - 1 - darknessOf(red, green, blue, alpha);
    else if (least > 0) {
      const r = red - (background & 255);
      const g = green - ((background >> 8) & 255);
      const b = blue - (background >> 16);
      excess &= (near - Math.imul(r, r)) | (near - Math.imul(g, g)) | (near - Math.imul(b, b));
    }
    cells[x] = flip ^ (excess >>> 31);
  }
}
