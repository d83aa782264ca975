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
import type { Loaded, Origin } from "./messages.js";

const MAX_CELLS = 8192 ** 2;
const NETPBM = /^P[1245]\s+(\d+)\s+(\d+)/;

function checkCells(cells: number): void {
  if (cells > MAX_CELLS)
    throw new Error("the playground takes as many cells as 8192 × 8192; the command takes far more");
}

/** The pixels that a file's header declares, if it is an image. */
async function pixelsIn(file: Blob): Promise<number | undefined> {
  const head = await file.slice(0, 32768).arrayBuffer();
  const start = String.fromCharCode(...new Uint8Array(head));
  const view = new DataView(head);
  if (/^\x89PNG.{20}/s.test(start)) return view.getUint32(16) * view.getUint32(20);
  // Comments, byte order marks and the zeros of UTF-16 are left out.
  const netpbm = NETPBM.exec(start.replace(/#.*|[^\t-~]/g, ""));
  return netpbm ? Number(netpbm[1]) * Number(netpbm[2]) : undefined;
}

async function meltOrigin(
  origin: Exclude<Origin, PackedGrid>,
  options: MeltAsyncOptions & { until: number },
): Promise<MeltResult & WithLeft> {
  if ("kind" in origin) return meltAsync(computeGrid(origin.kind, origin.options), options);
  // Pasted text goes as a string, so that a raw image among it is refused and not misread.
  return meltFile(origin instanceof File ? origin : await origin.text(), options);
}

export async function load(
  origin: Origin,
  image: ImageOptions,
  onProgress: (progress: Progress) => void,
): Promise<Loaded> {
  if ("bits" in origin) return { packed: origin, doubts: [] };
  const file = origin instanceof Blob ? origin : undefined;
  const pixels = file && (await pixelsIn(file));
  checkCells(pixels ?? 0);
  const { width, height, left, warnings } = await meltOrigin(origin, { ...image, until: 0, onProgress });
  checkCells(width * height);
  return { packed: { width, height, bits: left.bits }, picture: pixels ? file : undefined, doubts: warnings };
}
