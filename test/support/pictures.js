// Drawn pictures, and every door that they can come through.
import { gridFromImage, melt, parseGrid } from "cheese-melt";
import { gridFromPng, meltPng } from "cheese-melt/png";
import { expect } from "vitest";
import { same } from "./grids.js";
import { writePng } from "./png.js";

export const grey = (level) => [level, level, level, 255];
export const [BLACK, WHITE, TRANSPARENT, YELLOW] = [grey(0), grey(255), [0, 0, 0, 0], [255, 220, 80, 255]];

export const box =
  (left, top, width, height = width) =>
  (x, y) =>
    x >= left && x < left + width && y >= top && y < top + height;

/** Each layer is a test of a pixel's place, and a colour or a function that gives one. The first that holds shows. */
export const layers =
  (background, ...above) =>
  (x, y) => {
    const paint = above.find(([covers]) => covers(x, y))?.[1] ?? background;
    return typeof paint === "function" ? paint(x, y) : paint;
  };

export function imageOf(width, height, colorAt) {
  const data = new Uint8ClampedArray(4 * width * height);
  for (let i = 0; i < width * height; i++) data.set(colorAt(i % width, Math.floor(i / width)), 4 * i);
  return { width, height, data };
}

/** The options that a warning advises. */
export function adviceOf({ message }) {
  const options = [...message.matchAll(/`(\w+)(?:: (.+?))?`/g)];
  return Object.fromEntries(options.map(([, name, value = "true"]) => [name, JSON.parse(value)]));
}

const bitsOf = (grid) => melt(grid, { until: 0 }).left.bits;

/** Reads a picture through every door that can take it. All must agree. */
export async function throughEveryDoor(width, height, colorAt) {
  const colors = Array.from({ length: width * height }, (_, i) => colorAt(i % width, Math.floor(i / width)));
  const indices = [...new Set(colors.map(String))];
  const palette = indices.map((color) => color.split(",").map(Number));
  const isOpaque = colors.every((color) => color[3] === 255);
  const isGrey = colors.every(([red, green, blue]) => red === green && green === blue);
  const layouts = [
    [6, (color) => color],
    isOpaque && [2, (color) => color.slice(0, 3)],
    isGrey && [4, (color) => color.slice(2)],
    isGrey && isOpaque && [0, (color) => color.slice(0, 1)],
  ].filter(Boolean);

  const png = (form, samplesOf) =>
    writePng({ width, height, ...form, pixel: (x, y) => samplesOf(colors[y * width + x]) });
  const files = [png({ colorType: 6, depth: 16, filter: 0 }, (color) => color.map((sample) => 257 * sample))];
  const [grids, melts] = [[], [melt({ width, height, data: new Uint8ClampedArray(colors.flat()) }, { until: 0 })]];
  for (const [colorType, samplesOf] of layouts) {
    const data = colors.flatMap(samplesOf);
    const image = { width, height, channels: data.length / colors.length, data: Uint8Array.from(data) };
    grids.push(gridFromImage(image), gridFromImage({ width, height, data }));
    melts.push(melt(image, { until: 0 }));
    files.push(png({ colorType, filter: 0, interlaced: colorType < 4 }, samplesOf));
    if (colorType === 0) grids.push(parseGrid(`P2 ${width} ${height} 255 ${data.join(" ")}`));
    if (colorType === 0) grids.push(parseGrid(Buffer.from([...Buffer.from(`P5 ${width} ${height} 255\n`), ...data])));
  }
  if (palette.length <= 256) {
    const form = {
      palette: palette.flatMap((color) => color.slice(0, 3)),
      transparent: palette.map((color) => color[3]),
    };
    files.push(
      png(
        {
          ...form,
          colorType: 3,
          depth: [1, 2, 4, 8].find((depth) => palette.length <= 2 ** depth),
          interlaced: width % 2 === 1,
        },
        (color) => [indices.indexOf(String(color))],
      ),
    );
  }
  for (const file of files) {
    grids.push(gridFromPng(file));
    melts.push(await meltPng(file, { until: 0 }));
  }
  const [first] = grids;
  for (const { left, warnings } of [...melts, ...grids.map((grid) => ({ ...grid, left: { bits: bitsOf(grid) } }))]) {
    expect([same(left.bits, bitsOf(first)), warnings]).toEqual([true, first.warnings]);
  }
  return first;
}
