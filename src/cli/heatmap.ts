import { Readable } from "node:stream";
import { createDeflate } from "node:zlib";
import type { Overview } from "../base/types.js";
import { DEFLATE_OPTIONS, HeatmapFile, heatmapBands } from "../png/heatmap.js";
import { bar } from "./progress.js";

/** The bytes of `heatmapPng`, streamed, and deflated natively on another thread. */
export async function* heatmapChunks(hours: Overview): AsyncGenerator<Uint8Array> {
  const file = new HeatmapFile();
  const zlib = createDeflate(DEFLATE_OPTIONS);
  const bands = Readable.from(heatmapBands(hours, (done) => bar.update("drawing", done, hours.height)));
  bands.on("error", (error) => zlib.destroy(error));
  yield* file.start(hours);
  for await (const deflated of bands.pipe(zlib)) yield* file.add(deflated);
  yield* file.end();
}
