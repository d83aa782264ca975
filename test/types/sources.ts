// Pixels and files, with the types that their real makers give them.
import { createReadStream } from "node:fs";
import { writeFile } from "node:fs/promises";
import { type GridWithWarnings, gridFromImage, melt, type PixelValues } from "cheese-melt";
import type * as png from "cheese-melt/png";
import { encodeGrid, type FileSource, gridFromPng, meltFile } from "cheese-melt/png";
import { decode } from "image-js";
import sharp from "sharp";
import { typeOf } from "./same.js";

declare const bytes: Uint8Array;

typeOf(gridFromImage({ width: 1, height: 1, channels: 3, data: bytes })).is<GridWithWarnings>(true);
gridFromImage({ width: 1, height: 1, channels: 3, data: [0, 0, 0] });
gridFromImage(new ImageData(1, 1) satisfies PixelValues);
// @ts-expect-error
gridFromImage({ width: 1, height: 1, channel: 3, data: bytes });

const { data, info } = await sharp(bytes).raw().toBuffer({ resolveWithObject: true });
melt({ ...info, data }, { threshold: 128 });
gridFromImage({ ...info, data });

const image = decode(bytes);
melt(image.getRawImage(), { threshold: 128 });
melt(image.threshold().getRawImage());
gridFromImage(image.getRawImage());

const [warning] = gridFromImage(image.getRawImage()).warnings;
typeOf(warning.code).is<"NO_GROUND" | undefined>(true);

const files: FileSource[] = ["1", bytes, new File([], ""), new Blob([]).stream(), createReadStream("")];
for (const file of files) {
  typeOf(meltFile(file)).is<Promise<png.MeltResult>>(true);
  typeOf(await meltFile(file, { times: true })).is<png.TimedMeltResult>(true);
  typeOf(await meltFile(file, { overview: true })).is<png.MeltResult & png.WithOverview>(true);
  typeOf(await meltFile(file, { until: 1 })).is<png.MeltResult & png.WithLeft>(true);
  typeOf(await meltFile(file, { times: true, overview: true })).is<png.TimedMeltResult & png.WithOverview>(true);
}
// @ts-expect-error
meltFile([[1]]);

await writeFile("", encodeGrid(gridFromPng(bytes, { maxCells: 9, mask: true }), "npy"));
meltFile(new Blob([...encodeGrid(melt([[1]], { until: 0 }).left, "png")]));
// @ts-expect-error
encodeGrid([[1]], "gif");
