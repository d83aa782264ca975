import { isFileContents } from "../base/contents.js";
import { badInput, show } from "../base/errors.js";
import { PER_CELL_OUTPUT } from "../base/limits.js";
import { finish, type Steps } from "../base/steps.js";
import type { FileContents, Grid, Warning } from "../base/types.js";
import { BitRows } from "../grid/bit-rows.js";
import { collect } from "../grid/collect.js";
import { readFile } from "./file.js";
import { Input } from "./input.js";

export function* parse(input: Input): Steps<Grid & { warnings: Warning[] }> {
  const rows = new BitRows(PER_CELL_OUTPUT);
  const warnings = yield* readFile(input, rows);
  return { ...collect(rows.toGrid()), warnings };
}

/** Reads a grid from a file's text or bytes. It needs no WebAssembly. */
export function parseGrid(contents: FileContents): Grid & { warnings: Warning[] } {
  if (!isFileContents(contents)) throw badInput(`expected a file's text or bytes, not ${show(contents)}`);
  return finish(parse(new Input(contents)));
}
