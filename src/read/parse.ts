import { isFileContents } from "../base/contents.js";
import { badInput, expected } from "../base/errors.js";
import { PER_CELL_OUTPUT } from "../base/limits.js";
import { readingLimit } from "../base/options.js";
import { finish, type Steps } from "../base/steps.js";
import type { FileContents, GridWithWarnings, ReadOptions, Warning } from "../base/types.js";
import { BitRows } from "../grid/bit-rows.js";
import type { FileSink } from "../grid/sink.js";
import { readFile } from "./file.js";
import { Input } from "./input.js";

export function* parse(read: (sink: FileSink) => Steps<Warning[]>, limit = PER_CELL_OUTPUT): Steps<GridWithWarnings> {
  const rows = new BitRows(limit);
  const warnings = yield* read(rows);
  return { ...rows.toGrid(), warnings };
}

/**
 * Reads a grid from a file's text or bytes, with no WebAssembly.
 * @throws `CheeseError` if the file cannot be read or is too large, or an option is wrong.
 * @example
 * const { width, height, data } = parseGrid("2 3\n0 1 0\n1 1 1\n");
 * console.log(width, height, data.join("")); // 3 2 010111
 */
export function parseGrid(contents: FileContents, options: ReadOptions = {}): GridWithWarnings {
  if (!isFileContents(contents)) throw badInput(expected("a file's text or bytes", contents));
  return finish(parse((sink) => readFile(new Input(contents), sink, options), readingLimit(options)));
}
