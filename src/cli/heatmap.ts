import { Readable } from "node:stream";
import { createDeflate } from "node:zlib";
import type { Overview } from "../base/types.js";
import { batched } from "../grid/chunker.js";
import { heatmapPicture } from "../png/heatmap.js";
import { DEFLATE_OPTIONS, PngFile, scanlines } from "../png/write.js";
import { bar } from "./progress.js";

/** The bytes of `heatmapPng`, streamed, and deflated natively on another thread. */
export async function* heatmapChunks(hours: Overview): AsyncGenerator<Uint8Array> {
  const picture = heatmapPicture(hours);
  const file = new PngFile();
  const zlib = createDeflate(DEFLATE_OPTIONS);
  const bands = Readable.from(batched("", scanlines(bar.track("drawing", picture.rows, picture.height))));
  bands.on("error", (error) => zlib.destroy(error));
  yield* file.start(picture);
  for await (const deflated of bands.pipe(zlib)) yield* file.add(deflated);
  yield* file.end();
}
