// From any origin to a grid at a bit a cell, in the worker.

import {
  type ImageOptions,
  type MeltAsyncOptions,
  type MeltResult,
  meltAsync,
  type PackedGrid,
  type Progress,
  type WithLeft,
} from "cheese-melt";
import { computeGrid } from "cheese-melt/bench";
import { meltFile } from "cheese-melt/png";
import { flipAll } from "./brush.js";
import { DECODED_FORMATS, decode } from "./decode.js";
import type { Loaded, Origin } from "./messages.js";
import { rewordWarnings } from "./wording.js";

const MAX_CELLS = 8192 ** 2;
const HEAD_BYTES = 32768;
const NETPBM = /^P[1245]\s+(\d+)\s+(\d+)/;

function checkCells(cells: number): void {
  if (cells > MAX_CELLS)
    throw new Error("the playground takes as many cells as 8192 × 8192; the command takes far more");
}

function textOf(bytes: ArrayBuffer): string {
  return String.fromCharCode(...new Uint8Array(bytes));
}

/** The pixels that a file's header declares, if it is an image that the library reads. */
function pixelsIn(head: ArrayBuffer): number | undefined {
  const start = textOf(head);
  const view = new DataView(head);
  if (/^\x89PNG.{20}/s.test(start)) return view.getUint32(16) * view.getUint32(20);
  // Comments, byte order marks and the zeros of UTF-16 are left out.
  const netpbm = NETPBM.exec(start.replace(/#.*|[^\t-~]/g, ""));
  return netpbm ? Number(netpbm[1]) * Number(netpbm[2]) : undefined;
}

function imageDataOf(bitmap: ImageBitmap): ImageData {
  const { width, height } = bitmap;
  checkCells(width * height);
  const context = new OffscreenCanvas(width, height).getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  return context.getImageData(0, 0, width, height);
}

async function read(
  origin: Exclude<Origin, PackedGrid>,
  options: MeltAsyncOptions & { until: number },
): Promise<MeltResult & WithLeft & Pick<Loaded, "picture">> {
  if ("kind" in origin) return meltAsync(computeGrid(origin.kind, origin.options), options);
  const head = await origin.slice(0, HEAD_BYTES).arrayBuffer();
  const format = DECODED_FORMATS.find(({ signature }) => signature.test(textOf(head)));
  if (format) return { ...(await meltAsync(imageDataOf(await decode(origin, format)), options)), picture: origin };
  const pixels = pixelsIn(head);
  checkCells(pixels ?? 0);
  // Pasted text goes as a string, so that a raw image among it is refused and not misread.
  const result = await meltFile(origin instanceof File ? origin : await origin.text(), options);
  return { ...result, picture: pixels ? origin : undefined };
}

/** The library's `invert` alone is a rule of its own, so the cells are swapped here, after any rule has read them. */
export async function load(
  origin: Origin,
  { invert = false, ...image }: ImageOptions,
  onProgress: (progress: Progress) => void,
): Promise<Loaded> {
  if ("bits" in origin) return { packed: origin, doubts: [] };
  const { width, height, left, warnings, picture } = await read(origin, { ...image, until: 0, onProgress });
  checkCells(width * height);
  const packed = { width, height, bits: left.bits };
  if (invert) flipAll(packed);
  return { packed, picture, doubts: rewordWarnings(warnings, invert) };
}
