// outsideAir against OpenCV.js's floodFill, each from a Uint8Array to a Uint8Array.

import { createRequire } from "node:module";
import { type Grid, outsideAir } from "cheese-melt";
import { inTurn } from "../../src/bench/timing.js";
import { checked, ratios } from "../measure.js";
import type { Samples } from "../table.js";

interface Mat {
  data: Uint8Array;
  delete(): void;
}

/** The parts that are used. The package's own typings lack floodFill. */
interface OpenCv {
  onRuntimeInitialized: () => void;
  CV_8UC1: number;
  FLOODFILL_MASK_ONLY: number;
  Mat: {
    new (rows: number, columns: number, type: number): Mat;
    zeros(rows: number, columns: number, type: number): Mat;
  };
  floodFill(
    image: Mat,
    mask: Mat,
    seed: object,
    value: number[],
    bounds: object,
    low: number[],
    high: number[],
    flags: number,
  ): void;
}

const FOUR_SIDES = 4;
const NONE = [0, 0, 0, 0];

/** The grid must have a border of air. OpenCV marks a mask that is a cell larger all round. */
function floodFill(cv: OpenCv, { width, height, data }: Grid): Uint8Array<ArrayBuffer> {
  const image = new cv.Mat(height, width, cv.CV_8UC1);
  const mask = cv.Mat.zeros(height + 2, width + 2, cv.CV_8UC1);
  image.data.set(data);
  cv.floodFill(image, mask, { x: 0, y: 0 }, NONE, {}, NONE, NONE, FOUR_SIDES | cv.FLOODFILL_MASK_ONLY);
  const marked = mask.data;
  const outside = new Uint8Array(data.length);
  for (let y = 0, at = width + 3; y < height; y++, at += width + 2)
    outside.set(marked.subarray(at, at + width), y * width);
  image.delete();
  mask.delete();
  return outside;
}

export async function loadFloodComparison(): Promise<(grid: Grid, rounds: number) => Promise<Samples>> {
  const cv: OpenCv = createRequire(import.meta.url)("@techstark/opencv-js");
  await new Promise<void>((resolve) => {
    cv.onRuntimeInitialized = resolve;
  });
  return async (grid, rounds) => {
    const expected = floodFill(cv, grid);
    const samplers = [
      await checked(() => outsideAir(grid).data, expected),
      await checked(() => floodFill(cv, grid), expected),
    ];
    const [ours, theirs] = await inTurn(samplers, rounds);
    return { "OpenCV.js ms": theirs, "outsideAir ms": ours, "× OpenCV.js": ratios(theirs, ours) };
  };
}
