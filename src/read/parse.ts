import { isFileContents } from "../base/contents.js";
import { badInput, show } from "../base/errors.js";
import { PER_CELL_OUTPUT } from "../base/limits.js";
import { checkNames, IMAGE_OPTIONS } from "../base/options.js";
import { finish, type Steps } from "../base/steps.js";
import type { FileContents, Grid, ImageOptions, Warning } from "../base/types.js";
import { BitRows } from "../grid/bit-rows.js";
import type { FileSink } from "../grid/sink.js";
import { readFile } from "./file.js";
import { Input } from "./input.js";

export function* parse(read: (sink: FileSink) => Steps<Warning[]>): Steps<Grid & { warnings: Warning[] }> {
  const rows = new BitRows(PER_CELL_OUTPUT);
  const warnings = yield* read(rows);
  return { ...rows.toGrid(), warnings };
}

/** Reads a grid from a file's text or bytes. It needs no WebAssembly. */
export function parseGrid(contents: FileContents, options?: ImageOptions | number): Grid & { warnings: Warning[] } {
  if (!isFileContents(contents)) throw badInput(`expected a file's text or bytes, not ${show(contents)}`);
  // `texts.map(parseGrid)` passes an index.
  const image = typeof options === "object" && options !== null ? options : {};
  checkNames(image, IMAGE_OPTIONS);
  return finish(parse((sink) => readFile(new Input(contents), sink, image)));
}
