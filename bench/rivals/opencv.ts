// outsideAir and fillHoles against OpenCV.js doing the whole of the same job, from the same arrays to a Uint8Array.

import { createRequire } from "node:module";
import { fillHoles, type Grid, outsideAir } from "cheese-melt";
import { inTurn } from "../../src/bench/timing.js";
import { type Image, imageOf } from "../grids.js";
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
  COLOR_RGBA2GRAY: number;
  THRESH_BINARY_INV: number;
  matFromImageData(image: Image): Mat;
  cvtColor(from: Mat, to: Mat, code: number): void;
  threshold(from: Mat, to: Mat, threshold: number, value: number, type: number): void;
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

/** The image must have a light border. Dark pixels become 1 and outside air 2, and then all but that is 1. */
function fillWithOpenCv(cv: OpenCv, image: Image): Uint8Array<ArrayBuffer> {
  const { width, height } = image;
  const pixels = cv.matFromImageData(image);
  const cells = new cv.Mat(height, width, cv.CV_8UC1);
  const mask = cv.Mat.zeros(height + 2, width + 2, cv.CV_8UC1);
  cv.cvtColor(pixels, cells, cv.COLOR_RGBA2GRAY);
  cv.threshold(cells, cells, 127, 1, cv.THRESH_BINARY_INV);
  cv.floodFill(cells, mask, { x: 0, y: 0 }, [2, 0, 0, 0], {}, NONE, NONE, FOUR_SIDES);
  cv.threshold(cells, cells, 1, 1, cv.THRESH_BINARY_INV);
  const filled = cells.data.slice();
  for (const mat of [pixels, cells, mask]) mat.delete();
  return filled;
}

let loading: Promise<void> | undefined;

export async function compareWithOpenCv(job: "outsideAir" | "fillHoles", grid: Grid, rounds: number): Promise<Samples> {
  const cv: OpenCv = createRequire(import.meta.url)("@techstark/opencv-js");
  loading ??= new Promise((resolve) => {
    cv.onRuntimeInitialized = resolve;
  });
  await loading;
  const image = imageOf(grid);
  const calls = {
    outsideAir: [() => outsideAir(grid).data, () => floodFill(cv, grid)],
    fillHoles: [() => fillHoles(image).data, () => fillWithOpenCv(cv, image)],
  }[job];
  const expected = calls[1]();
  const [ours, theirs] = await inTurn([await checked(calls[0], expected), await checked(calls[1], expected)], rounds);
  return { "OpenCV.js ms": theirs, [`${job} ms`]: ours, "× OpenCV.js": ratios(theirs, ours) };
}
