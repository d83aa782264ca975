import { meltInTurns, type Reader } from "../async/call.js";
import { isFileContents } from "../base/contents.js";
import { badInput, expected } from "../base/errors.js";
import { PNG_PIXELS } from "../base/limits.js";
import { readingLimit } from "../base/options.js";
import { finish } from "../base/steps.js";
import type { FileSource, GridWithWarnings, MeltAsyncOptions, Only, ReadOptions, ResultOf } from "../base/types.js";
import { Input } from "../read/input.js";
import { parse } from "../read/parse.js";
import { readAnyFile } from "./any-file.js";
import { readPng } from "./rows.js";

/** A PNG file's bytes, or its chunks: a `File`, a `Blob`, a stream or any async iterable. */
export type PngSource = Exclude<FileSource, string>;

function inputFor(file: unknown): Input {
  if (file instanceof Input) return file;
  if (isFileContents(file) && typeof file !== "string") return new Input(file);
  throw badInput(expected("the bytes of a PNG file", file));
}

/**
 * Makes a grid from the bytes of a PNG file, with no WebAssembly. Cheese is what stands out from the background.
 * @throws `CheeseError` if the PNG cannot be read or has more than 2^28 pixels, or an option is wrong.
 */
export function gridFromPng(file: Uint8Array | ArrayBuffer, options: ReadOptions = {}): GridWithWarnings {
  const limit = readingLimit(options, { cells: PNG_PIXELS, of: "gridFromPng", cure: "Use meltPng instead." });
  return finish(parse((sink) => readPng(inputFor(file), sink, options), limit));
}

const readOnlyPng: Reader = (file, sink, image) => readPng(inputFor(file), sink, image);

/**
 * Melts a PNG file without blocking, row by row as it is inflated. Cheese is what stands out from the background.
 * @throws Rejects with a `CheeseError` if the PNG cannot be read or is too large, or an option is wrong.
 * An abort rejects with the signal's reason.
 * @example
 * const png = heatmapPng(await meltFile("1", { times: true })); // a square of 512 × 512
 * console.log((await meltPng(png, { alpha: true, sides: 1 })).hours); // 256
 */
export function meltPng<const Given = object>(
  source: PngSource,
  options = {} as Only<Given, MeltAsyncOptions>,
): Promise<ResultOf<Given>> {
  return meltInTurns(source, options, readOnlyPng) as Promise<ResultOf<Given>>;
}

const readWholeOrStream: Reader = (file, sink, image) => {
  if (file instanceof Input) return readAnyFile(file, sink, image, readPng);
  if (isFileContents(file)) return readAnyFile(new Input(file), sink, image, readPng);
  throw badInput(expected("a file's text, bytes, Blob or stream", file, "Use meltAsync for a grid in memory."));
};

/**
 * Melts a text, .npy, PBM, PGM or PNG file without blocking. The file's content tells its format.
 * @throws Rejects with a `CheeseError` if the file cannot be read or is too large, or an option is wrong.
 * An abort rejects with the signal's reason.
 * @example
 * const { hours } = await meltFile(new Blob(["111\n101\n111\n"]));
 * console.log(hours); // 2
 */
export function meltFile<const Given = object>(
  file: FileSource,
  options = {} as Only<Given, MeltAsyncOptions>,
): Promise<ResultOf<Given>> {
  return meltInTurns(file, options, readWholeOrStream) as Promise<ResultOf<Given>>;
}
