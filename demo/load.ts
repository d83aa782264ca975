// From any origin to a grid at a bit a cell, in the worker.

import { type AsyncSource, type ImageOptions, meltAsync, type PackedGrid, type Progress } from "cheese-melt";
import { computeGrid } from "cheese-melt/bench";
import { meltPng } from "cheese-melt/png";
import { withCure } from "./cures.js";
import type { Loaded, Origin } from "./messages.js";

const MAX_CELLS = 8192 ** 2;
/** The first chunk gives away a PNG whose signature is damaged, and `meltPng` then says what happened to it. */
const DAMAGED_PNG = /^.{7,9}\0\0\0[\r\n]IHD/s;
const NETPBM = /^P[1245]\s+(\d+)\s+(\d+)/;

function checkCells(cells: number): void {
  if (cells > MAX_CELLS)
    throw new Error("the playground takes as many cells as 8192 × 8192; the command takes far more");
}

/** Which kind of image a file is, if any. One that is too large is refused from its header. */
async function imageKind(file: Blob): Promise<"png" | "netpbm" | undefined> {
  const head = new Uint8Array(await file.slice(0, 32768).arrayBuffer());
  const start = String.fromCharCode(...head);
  if (start.startsWith("\x89PNG")) {
    const view = new DataView(head.buffer);
    if (head.length >= 24) checkCells(view.getUint32(16) * view.getUint32(20));
    return "png";
  }
  if (DAMAGED_PNG.test(start)) return "png";
  // Comments, byte order marks and the zeros of UTF-16 are left out.
  const netpbm = NETPBM.exec(start.replace(/#.*|[^\t-~]/g, ""));
  if (!netpbm) return undefined;
  checkCells(Number(netpbm[1]) * Number(netpbm[2]));
  return "netpbm";
}

async function sourceOf(origin: Exclude<Origin, PackedGrid>): Promise<AsyncSource> {
  if ("kind" in origin) return computeGrid(origin.kind, origin.options);
  // Pasted text goes as a string, so that a raw image among it is refused and not misread.
  return origin instanceof File ? origin : origin.text();
}

export async function load(
  origin: Origin,
  image: ImageOptions,
  onProgress: (progress: Progress) => void,
): Promise<Loaded> {
  if ("bits" in origin) return { packed: origin, doubts: [] };
  const file = origin instanceof Blob ? origin : undefined;
  const kind = file && (await imageKind(file));
  const read = async (image: ImageOptions): Promise<Loaded> => {
    const options = { ...image, until: 0, onProgress };
    const reading = file && kind === "png" ? meltPng(file, options) : meltAsync(await sourceOf(origin), options);
    const { width, height, left, warnings } = await reading;
    checkCells(width * height);
    return { packed: { width, height, bits: left.bits }, doubts: warnings };
  };
  const { packed, doubts } = await read(image);
  return {
    packed,
    picture: kind && file,
    doubts: await Promise.all(doubts.map((doubt) => withCure(doubt, image, read))),
  };
}
