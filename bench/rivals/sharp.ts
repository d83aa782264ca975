// meltPng against what a Node user would do instead: decode the file with sharp, and melt its pixels.

import { type Grid, type ImageOptions, melt } from "cheese-melt";
import { meltBaseline } from "cheese-melt/bench";
import { meltPng } from "cheese-melt/png";
import sharp from "sharp";
import { inTurn, type Sampler } from "../../src/bench/timing.js";
import { checked, ratios } from "../measure.js";
import type { Samples } from "../table.js";

interface Kind {
  air: number[];
  cheese: number[];
  /** The option that tells them apart. */
  option: ImageOptions;
  isFiltered: boolean;
}

const COLORS = {
  grey: { air: [255], cheese: [0], option: { threshold: 128 } },
  RGB: { air: [255, 255, 255], cheese: [250, 200, 40], option: { background: "#ffffff" } },
  RGBA: { air: [0, 0, 0, 0], cheese: [250, 200, 40, 255], option: { alpha: true } },
};

export const PNG_KINDS: Record<string, Kind> = Object.fromEntries(
  Object.entries(COLORS).flatMap(([name, colors]) => [
    [name, { ...colors, isFiltered: false }],
    [`${name}, filtered`, { ...colors, isFiltered: true }],
  ]),
);

export async function compareWithSharp(grid: Grid, kind: Kind, rounds: number): Promise<Samples> {
  const { air, cheese, option, isFiltered } = kind;
  const raw = { width: grid.width, height: grid.height, channels: air.length as 1 | 3 | 4 };
  const space = raw.channels === 1 ? "b-w" : "srgb";
  const pixels = new Uint8Array(raw.channels * grid.data.length);
  for (const [i, cell] of grid.data.entries()) pixels.set(cell ? cheese : air, i * raw.channels);
  sharp.concurrency(1);
  sharp.cache(false);
  const file = await sharp(pixels, { raw }).toColourspace(space).png({ adaptiveFiltering: isFiltered }).toBuffer();

  const calls = [
    () => meltPng(file),
    () => meltPng(file, option),
    async () => melt({ ...raw, data: await sharp(file).toColourspace(space).raw().toBuffer() }, option),
  ];
  const { melted } = meltBaseline(grid);
  const samplers: Sampler[] = [];
  for (const call of calls) samplers.push(await checked(async () => (await call()).melted, melted));
  const [ours, withOption, theirs] = await inTurn(samplers, rounds);
  return {
    "meltPng ms": ours,
    "with an option, ms": withOption,
    "sharp and melt, ms": theirs,
    "time × with an option": ratios(ours, withOption),
    "time × sharp": ratios(ours, theirs),
  };
}
