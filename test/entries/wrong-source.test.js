// Objects that hold pixels or a file, but cannot be read as they are.
import { fillHoles, formatGrid, gridFromImage, melt, meltAsync, outsideAir, parseGrid, startMelt } from "cheese-melt";
import * as core from "cheese-melt/core";
import { encodeGrid, gridFromPng, meltFile, meltPng } from "cheese-melt/png";
import { expect, test } from "vitest";

const size = { width: 2, height: 2 };
const tagged = (kind) => ({ ...size, [Symbol.toStringTag]: kind });
const WITH_OPTIONS = [melt, meltAsync, startMelt, fillHoles, gridFromImage, parseGrid, gridFromPng, meltFile, meltPng];
const CALLS = [
  ...WITH_OPTIONS,
  ...WITH_OPTIONS.map((call) => (source) => call(source, { threshold: 128 })),
  ...[core.melt, outsideAir, formatGrid, (source) => encodeGrid(source, "png")],
];

test.each([
  ["a canvas", tagged("HTMLCanvasElement"), /getImageData/],
  ["a library's canvas", { ...size, getContext() {} }, /getImageData/],
  ["a canvas's context", tagged("CanvasRenderingContext2D"), /getImageData/],
  ["an ImageBitmap", tagged("ImageBitmap"), /getImageData/],
  ["an img element", tagged("HTMLImageElement"), /getImageData/],
  ["a Response", new Response("1"), /response\.body.*arrayBuffer/],
  ["a Request", new Request("data:,"), /request\.body.*arrayBuffer/],
])("every function says how to get at the contents of %s", async (_, source, advice) => {
  for (const call of CALLS) {
    await expect(async () => call(source)).rejects.toMatchObject({
      code: expect.stringMatching(/BAD_GRID|BAD_INPUT/),
      message: expect.stringMatching(advice),
    });
  }
});
