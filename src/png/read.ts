import { meltInTurns, type Reader } from "../async/call.js";
import { isFileContents } from "../base/contents.js";
import { badInput, show } from "../base/errors.js";
import { checkNames, IMAGE_OPTIONS } from "../base/options.js";
import { finish } from "../base/steps.js";
import type {
  FileSource,
  GridWithWarnings,
  ImageOptions,
  MeltAsyncOptions,
  MeltResult,
  TimedMeltResult,
  WithLeft,
  WithOverview,
} from "../base/types.js";
import { BitRows } from "../grid/bit-rows.js";
import { Input } from "../read/input.js";
import { readAnyFile } from "./any-file.js";
import { PNG_POWER } from "./chunks.js";
import { readPng } from "./rows.js";

/** A PNG file's bytes, or its chunks: a `File`, a `Blob`, a stream or any async iterable. */
export type PngSource = Exclude<FileSource, string>;

function inputFor(file: unknown): Input {
  if (file instanceof Input) return file;
  if (isFileContents(file) && typeof file !== "string") return new Input(file);
  throw badInput(`expected the bytes of a PNG file, not ${show(file)}`);
}

/**
 * Makes a grid from the bytes of a PNG file, with no WebAssembly. Cheese is what stands out from the ground.
 * @throws `CheeseError` if the PNG cannot be read or has more than 2^28 pixels, or an option is wrong.
 */
export function gridFromPng(file: Uint8Array | ArrayBuffer, options: ImageOptions = {}): GridWithWarnings {
  checkNames(options, IMAGE_OPTIONS);
  const rows = new BitRows({ power: PNG_POWER, of: "gridFromPng", cure: "Use meltPng instead." });
  const warnings = finish(readPng(inputFor(file), rows, options));
  return { ...rows.toGrid(), warnings };
}

/** Melts a PNG file without blocking, and gives the melt hour of each cell and of each 16 × 16 block. */
export function meltPng(
  source: PngSource,
  options: MeltAsyncOptions & { times: true; overview: true },
): Promise<TimedMeltResult & WithOverview>;
/** Melts a PNG file without blocking, and gives each cell's melt hour in `times`. */
export function meltPng(source: PngSource, options: MeltAsyncOptions & { times: true }): Promise<TimedMeltResult>;
/** Melts a PNG file without blocking, and gives each 16 × 16 block's melt hour in `overview`. */
export function meltPng(
  source: PngSource,
  options: MeltAsyncOptions & { overview: true },
): Promise<MeltResult & WithOverview>;
/** Melts a PNG file without blocking, and gives the cheese that is `left` after hour `until`. */
export function meltPng(
  source: PngSource,
  options: MeltAsyncOptions & { until: number },
): Promise<MeltResult & WithLeft>;
/**
 * Melts a PNG file without blocking, row by row as it is inflated. Cheese is what stands out from the ground.
 * @throws Rejects with a `CheeseError` if the PNG cannot be read or is too large, or an option is wrong.
 * An abort rejects with the signal's reason.
 * @example
 * const png = heatmapPng(await meltFile("1", { times: true })); // a square of 512 × 512
 * console.log((await meltPng(png, { alpha: true, sides: 1 })).hours); // 256
 */
export function meltPng(source: PngSource, options?: MeltAsyncOptions): Promise<MeltResult>;
export function meltPng(source: PngSource, options: MeltAsyncOptions = {}): Promise<MeltResult> {
  return meltInTurns(source, options, (file, sink, image) => readPng(inputFor(file), sink, image));
}

const readWholeOrStream: Reader = (file, sink, image) => {
  if (file instanceof Input) return readAnyFile(file, sink, image, readPng);
  if (isFileContents(file)) return readAnyFile(new Input(file), sink, image, readPng);
  throw badInput(
    `expected a file's text, bytes, Blob or stream, not ${show(file)}. Use meltAsync for a grid in memory.`,
  );
};

/** Melts a file without blocking, and gives the melt hour of each cell and of each 16 × 16 block. */
export function meltFile(
  file: FileSource,
  options: MeltAsyncOptions & { times: true; overview: true },
): Promise<TimedMeltResult & WithOverview>;
/** Melts a file without blocking, and gives each cell's melt hour in `times`. */
export function meltFile(file: FileSource, options: MeltAsyncOptions & { times: true }): Promise<TimedMeltResult>;
/** Melts a file without blocking, and gives each 16 × 16 block's melt hour in `overview`. */
export function meltFile(
  file: FileSource,
  options: MeltAsyncOptions & { overview: true },
): Promise<MeltResult & WithOverview>;
/** Melts a file without blocking, and gives the cheese that is `left` after hour `until`. */
export function meltFile(
  file: FileSource,
  options: MeltAsyncOptions & { until: number },
): Promise<MeltResult & WithLeft>;
/**
 * Melts a text, .npy, PBM, PGM or PNG file without blocking. The file's content tells its format.
 * @throws Rejects with a `CheeseError` if the file cannot be read or is too large, or an option is wrong.
 * An abort rejects with the signal's reason.
 * @example
 * const { hours } = await meltFile(new Blob(["111\n101\n111\n"]));
 * console.log(hours); // 2
 */
export function meltFile(file: FileSource, options?: MeltAsyncOptions): Promise<MeltResult>;
export function meltFile(file: FileSource, options: MeltAsyncOptions = {}): Promise<MeltResult> {
  return meltInTurns(file, options, readWholeOrStream);
}
