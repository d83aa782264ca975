import { meltInTurns, type Reader } from "../async/call.js";
import { isFileContents } from "../base/contents.js";
import { badInput, show } from "../base/errors.js";
import { checkNames, IMAGE_OPTIONS } from "../base/options.js";
import type { Melts } from "../base/signatures.js";
import { finish } from "../base/steps.js";
import type {
  AsyncSource,
  Grid,
  GridLike,
  ImageOptions,
  MeltAsyncOptions,
  MeltResult,
  Pixels,
  Warning,
} from "../base/types.js";
import { BitRows } from "../grid/bit-rows.js";
import { Input } from "../read/input.js";
import { readAnyFile } from "./any-file.js";
import { PNG_POWER } from "./chunks.js";
import { readPng } from "./rows.js";

/** A file's text or bytes, or its chunks: a `File`, a `Blob`, a stream or any async iterable. */
export type FileSource = Exclude<AsyncSource, GridLike | Pixels>;

/** A PNG file's bytes, or its chunks. */
export type PngSource = Exclude<FileSource, string>;

function inputFor(file: unknown): Input {
  if (file instanceof Input) return file;
  if (isFileContents(file) && typeof file !== "string") return new Input(file);
  throw badInput(`expected the bytes of a PNG file, not ${show(file)}`);
}

/** Makes a grid from the bytes of a PNG file, by the rule of `gridFromImage`. It needs no WebAssembly. */
export function gridFromPng(
  file: Uint8Array | ArrayBuffer,
  options: ImageOptions = {},
): Grid & { warnings: Warning[] } {
  checkNames(options, IMAGE_OPTIONS);
  const rows = new BitRows({ power: PNG_POWER, of: "gridFromPng", cure: "Use meltPng instead." });
  const warnings = finish(readPng(inputFor(file), rows, options));
  return { ...rows.toGrid(), warnings };
}

/** Melts a PNG as `meltAsync` melts other files, row by row as it is inflated. */
export const meltPng = ((source: PngSource, options: MeltAsyncOptions = {}): Promise<MeltResult> => {
  return meltInTurns(source, options, (file, sink, image) => readPng(inputFor(file), sink, image));
}) as Melts<PngSource, MeltAsyncOptions, "later">;

const readWholeOrStream: Reader = (file, sink, image) => {
  if (file instanceof Input) return readAnyFile(file, sink, image, readPng);
  if (isFileContents(file)) return readAnyFile(new Input(file), sink, image, readPng);
  throw badInput(
    `expected a file's text, bytes, Blob or stream, not ${show(file)}. Use meltAsync for a grid in memory.`,
  );
};

/** Melts a file of any format that the command reads, PNG included, as `meltAsync` does. Its content tells which. */
export const meltFile = ((file: FileSource, options: MeltAsyncOptions = {}): Promise<MeltResult> =>
  meltInTurns(file, options, readWholeOrStream)) as Melts<FileSource, MeltAsyncOptions, "later">;
