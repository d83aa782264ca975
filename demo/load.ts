// From any origin to a grid, in the worker.

import { type Grid, parseGrid, type Warning } from "cheese-melt";
import { generateGrid } from "cheese-melt/bench";
import { gridFromPng } from "cheese-melt/png";
import type { Origin } from "./messages.js";
import { unpack } from "./packed.js";

const MAX_CELLS = 8192 ** 2;
const MAX_FILE_BYTES = 2 ** 30;
const NETPBM = /^P[1245]\s+(\d+)\s+(\d+)/;

export function checkCells(cells: number, most = MAX_CELLS): void {
  if (cells > most) throw new Error("the playground takes as many cells as 8192 × 8192; the command takes far more");
}

export async function load(origin: Origin): Promise<Grid & { warnings?: Warning[]; isImage?: boolean }> {
  if ("packed" in origin) return unpack(origin.packed);
  if ("kind" in origin) return generateGrid(origin.kind, origin.options);
  if ("text" in origin) return parseGrid(origin.text);

  const { file, image } = origin;
  const head = new Uint8Array(await file.slice(0, 32768).arrayBuffer());
  const start = String.fromCharCode(...head);
  const isPng = start.startsWith("\x89PNG");
  // Comments, byte order marks and the zeros of UTF-16 are left out.
  const netpbm = NETPBM.exec(start.replace(/#.*|[^\t-~]/g, ""));
  const view = new DataView(head.buffer);
  if (isPng && head.length >= 24) checkCells(view.getUint32(16) * view.getUint32(20));
  if (netpbm) checkCells(Number(netpbm[1]) * Number(netpbm[2]));
  checkCells(file.size, MAX_FILE_BYTES);
  const bytes = await file.arrayBuffer();
  if (!isPng && !netpbm) return parseGrid(bytes);
  return { ...(isPng ? gridFromPng : parseGrid)(bytes, image), isImage: true };
}
