// Looks at a picture, and gathers the few facts from which its rule is chosen.

import { toBytes } from "../base/contents.js";
import type { Steps } from "../base/steps.js";
import { endOfRun, viewOf } from "../grid/bits.js";
import { type Color, colorAt, type Picture, type Samples } from "./pixels.js";
import { lumaOf } from "./rule.js";

/** The most pixels that are looked at, and so held, after the blank rows at the top: 64 MiB of RGBA. */
export const HEAD_PIXELS = 2 ** 24;
/** The most pixels that are compared between two pauses. */
const LONGEST_RUN = 2 ** 20;

/** Some pixels of one colour. */
export type Patch = { color: Color; luma: number; pixels: number };

export interface Look {
  /** Each colour that was seen, that of the first pixel first. */
  colors: Patch[];
  /** The stretches of one colour around the edge, in order. */
  edge: Patch[];
  /** The same a fiftieth of the way in. A ground reaches so far, and a frame or a maze's wall does not. */
  inner: Patch[];
  /** Whether any two pixels are stored differently. */
  varies: boolean;
  /** Whether a pixel is seldom like the next, as in a photograph. */
  isGrainy: boolean;
}

/** A picture's first rows. Above them are `skipped` more, which are blank, as the first of these then is. */
export type Head = { samples: Samples; skipped: number };

/** Returns a function that finds where a run of one pixel ends, which it does four bytes at a time. */
export function runsOf(samples: Samples, channels: number): (from: number) => number {
  const [view, size] = [viewOf(toBytes(samples)), channels * samples.BYTES_PER_ELEMENT];
  const end = samples.byteLength;
  return (from) => (endOfRun(view, size, (from + 1) * size, Math.min(end, (from + LONGEST_RUN) * size)) / size) | 0;
}

export function* look(picture: Picture, head: Head): Steps<Look> {
  const { width, height, format } = picture;
  const { samples, skipped } = head;
  const [pixels, runEnd] = [samples.length / format.channels, runsOf(samples, format.channels)];
  const seen = new Map<Color, Patch>();
  // A run is counted whole, and the more runs there have been, the further it is to the next that is counted.
  // So a small shape on a flat ground is never missed, and a colour photograph of n pixels costs about 2 sqrt(n) looks.
  const widestStep = Math.max(61, pixels >> 16) | 1;
  let [runs, counted] = [0, 0];
  for (let at = 0; at < pixels; yield) {
    for (const pause = Math.min(pixels, at + LONGEST_RUN); at < pause; runs++) {
      const color = colorAt(samples, at, format);
      let end = runEnd(at);
      // A palette may have one colour twice.
      while (format.palette && end < pause && colorAt(samples, end, format) === color) end = runEnd(end);
      const patch = seen.get(color);
      if (patch) patch.pixels += end - at;
      else seen.set(color, { color, luma: lumaOf(color), pixels: end - at + (at ? 0 : skipped * width) });
      counted += end - at;
      at = Math.max(end, at + Math.min(runs >> 1, seen.size > 256 ? pixels : widestStep));
    }
  }
  const [edge, inner] = [0, Math.floor((Math.min(width, height) + 40) / 50)].map((by) => ringOf(picture, head, by));
  return {
    colors: [...seen.values()],
    edge,
    inner,
    varies: runEnd(0) < pixels,
    isGrainy: runs > 32 && counted < 3 * runs,
  };
}

/** Goes up the left side, along the top and down the right, and then along the bottom if that has been read. */
function ringOf({ width, height, format }: Picture, { samples, skipped }: Head, inset: number): Patch[] {
  const rows = skipped + samples.length / format.channels / width;
  const across = width - 1 - 2 * inset;
  const down = Math.max(0, Math.min(rows, height - inset) - 1 - inset);
  const length = Math.max(1, 2 * down + (rows === height ? 2 * across : across + 1));
  const count = Math.min(length, inset > 0 ? 64 : 128);
  const ring: Patch[] = [];
  for (let i = 0, last: Patch | undefined; i < count; i++) {
    // Each step is off by some 16ths, so that they do not keep time with a pattern.
    const along = (((16 * i + ((7 * i) & 15)) * length) / (16 * count)) | 0;
    const x = inset + within(along - down, across) - within(along - 2 * down - across, across);
    const y = inset + within(down - along, down) + within(along - down - across, down);
    const color = colorAt(samples, Math.max(0, y - skipped) * width + x, format);
    if (last?.color === color) last.pixels++;
    else last = ring[ring.length] = { color, luma: lumaOf(color), pixels: 1 };
  }
  return ring;
}

function within(value: number, most: number): number {
  return Math.max(0, Math.min(most, value));
}
