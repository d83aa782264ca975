import { BitRows } from "./bit-rows.js";
import { collect } from "./collect.js";
import { badInput, show } from "./errors.js";
import { PER_CELL_OUTPUT } from "./limits.js";
import { isFileContents } from "./read/contents.js";
import { readFile } from "./read/file.js";
import { Input } from "./read/input.js";
import { finish } from "./steps.js";
import type { FileContents, Grid, Warning } from "./types.js";

/** Reads a grid from a file's text or bytes. It needs no WebAssembly. */
export function parseGrid(contents: FileContents): Grid & { warnings: Warning[] } {
  if (!isFileContents(contents)) throw badInput(`expected a file's text or bytes, not ${show(contents)}`);
  const rows = new BitRows(PER_CELL_OUTPUT);
  const warnings = finish(readFile(new Input(contents), rows));
  return { ...collect(rows), warnings };
}
