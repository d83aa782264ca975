// Pixels as the real libraries give them, with what the manual says that each needs.
import { gridFromImage, melt } from "cheese-melt";
import { gridFromPng } from "cheese-melt/png";
import { decode as decodeWithFastPng } from "fast-png";
import { decode } from "image-js";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { errorOf, refusal } from "../support/errors.js";
import { drawn } from "../support/grids.js";
import { writePng } from "../support/png.js";

const ring = drawn(".......", ".#####.", ".#...#.", ".#####.", ".......");
const right = melt(ring, { times: true });
const pngOf = (form, cheese, air) =>
  writePng({ ...ring, ...form, pixel: (x, y) => (ring.data[y * ring.width + x] ? cheese : air) });
const read = (pixels, options) => melt(pixels, { ...options, times: true });

const SCAN = pngOf({}, [40], [230]);
const SPRITE = pngOf({ colorType: 6 }, [255, 210, 40, 255], [0, 0, 0, 0]);
// The label is black, as the background is, so that only its index tells it apart.
const LABELS = pngOf({ colorType: 3, palette: [0, 0, 0, 0, 0, 0] }, [1], [0]);

async function rawOf(pipeline, options) {
  const { data, info } = await pipeline.raw(options).toBuffer({ resolveWithObject: true });
  return { ...info, data };
}

describe.each([
  ["sharp", (file) => rawOf(sharp(file)), (file) => rawOf(sharp(file).greyscale())],
  ["image-js", (file) => decode(file).getRawImage(), (file) => decode(file).getRawImage()],
])("%s", (_, inColor, inGrey) => {
  test("gives a colour picture, a sprite and a grey scan, none of which needs an option", async () => {
    expect(read(await inColor(pngOf({ colorType: 2 }, [0, 0, 90], [250, 240, 200])))).toEqual(right);
    expect(read(await inColor(SPRITE))).toEqual(right);
    const scan = await inGrey(SCAN);
    expect([read(scan), read(gridFromImage(scan))]).toEqual([right, right]);
  });

  test("loses a palette's indices, which gridFromPng keeps", async () => {
    expect(read(await inColor(LABELS), { mask: true }).hours).toBe(0);
    expect(read(gridFromPng(LABELS, { mask: true }))).toEqual(right);
  });
});

test("16 bits are refused by name, and gridFromPng reads them", async () => {
  const grey = pngOf({ depth: 16 }, [9000], [60000]);
  const rgb = pngOf({ colorType: 2, depth: 16 }, [0, 0, 9000], [60000, 60000, 60000]);
  for (const [pixels, code] of [
    [decode(grey).getRawImage(), "BAD_OPTION"],
    [decode(rgb).getRawImage(), "BAD_GRID"],
    [await rawOf(sharp(grey).toColourspace("grey16"), { depth: "ushort" }), "BAD_GRID"],
    [await rawOf(sharp(rgb).toColourspace("rgb16"), { depth: "ushort" }), "BAD_GRID"],
  ]) {
    expect(errorOf(() => read(pixels, { threshold: 128 }))).toMatchObject(refusal(code, /16-bit.*gridFromPng/));
  }
  for (const file of [grey, rgb]) {
    expect(read(gridFromPng(file))).toEqual(right);
    expect(read(decode(file).convertBitDepth(8).getRawImage(), { threshold: 128 })).toEqual(right);
  }
});

test("sharp turns a CMYK file into RGB, unless it is told to keep it", async () => {
  const file = await sharp(pngOf({ colorType: 2 }, [230, 0, 0], [255, 255, 255]))
    .toColourspace("cmyk")
    .tiff({ compression: "none" })
    .toBuffer();
  expect(read(await rawOf(sharp(file)))).toEqual(right);
  // Black ink would be taken for alpha, and red has none.
  expect(read(await rawOf(sharp(file).toColourspace("cmyk")), { threshold: 128 }).hours).toBe(0);
});

test("sharp's greyscale drops alpha, so that a sprite's hidden colours show", async () => {
  const sprite = pngOf({ colorType: 6 }, [0, 0, 0, 255], [0, 0, 0, 0]);
  expect(read(await rawOf(sharp(sprite)))).toEqual(right);
  expect(read(await rawOf(sharp(sprite).greyscale()))).toMatchObject({ hours: 0 });
});

test("a mask of image-js needs no option, and nor do indices from fast-png", () => {
  const mask = decode(SCAN).threshold().invert().getRawImage();
  expect([read(mask), read(mask, { mask: true })]).toEqual([right, right]);
  expect(read(decodeWithFastPng(pngOf({ colorType: 3, palette: [250, 200, 0, 255, 255, 255] }, [0], [1])))).toEqual(
    right,
  );
  expect(read(decodeWithFastPng(LABELS)).warnings).toMatchObject([{ message: expect.stringMatching(/`mask`/) }]);
  expect(read(decodeWithFastPng(LABELS), { mask: true })).toEqual(right);
});
