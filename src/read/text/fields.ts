// Splits a line into fields, and says what a field means.

import { MAX_SIDE } from "../../base/limits.js";
import type { Steps } from "../../base/steps.js";

/** What stands between cells: nothing, for unspaced digits, or else this character. */
export type Separator = "" | " " | "\t" | "," | ";";

export interface Fields {
  separator: Separator;
  /** Trimmed and unquoted, without the empty ones at either end. */
  values: string[];
  /** Where each starts and ends in the line, with its quotes. */
  starts: number[];
  ends: number[];
  /** Empty fields before the first value. */
  indent: number;
  /** How many of the values are cells. */
  cells: number;
}

/** Each matches a field, as group 1, and the separator after it. */
const FIELD: Record<Separator, RegExp> = {
  "": /\s*(\S)/g,
  " ": /\s*(\S+)/g,
  "\t": /[^\S\t]*(\S*)[^\S\t]*\t?/g,
  ",": /\s*("[^"]*"(?=,|$)|[^,]*),?/g,
  ";": /\s*([^;]*);?/g,
};
const MAX_NUMBER = 4096;
const CELLS = [0, 1, 255];
/** How each of CELLS was last spelt. A file keeps to its spellings, so this spares most parsing. */
const spellings = CELLS.map(String);

export function isNumber(value: string): boolean {
  return value.length < MAX_NUMBER && /^[+-]?\d+([.,]\d*)?(e[+-]?\d+)?$/i.test(value);
}

export function unquote(field: string): string {
  const first = field[0];
  return (first === '"' || first === "'") && field.length > 1 && field.endsWith(first) ? field.slice(1, -1) : field;
}

/** 0, 1 or 255, or -1 if the value is no cell. */
export function cellOf(value: string): number {
  let kind = spellings.indexOf(value);
  if (kind >= 0) return CELLS[kind];
  const plain = value.slice(0, MAX_NUMBER).normalize("NFKC").toLowerCase();
  // `01` is refused: it is more likely two cells run together than the number 1.
  const numeric = isNumber(plain) && !/^0\d/.test(plain);
  kind = numeric ? CELLS.indexOf(Number(plain.replace(",", "."))) : ["false", "true"].indexOf(plain);
  if (kind >= 0) spellings[kind] = value;
  return CELLS[kind] ?? -1;
}

/** The separator that a row would have, were this the first. */
export function separatorOf(text: string): Separator {
  const trimmed = text.trim();
  const found = ([";", "\t", ","] as const).find((separator) => trimmed.includes(separator));
  return found ?? (/\s/.test(trimmed) || cellOf(unquote(trimmed)) >= 0 ? " " : "");
}

/** Stops once there are more fields than any row may have, with its number. */
export function* fieldsOf(text = "", separator = separatorOf(text)): Steps<Fields> {
  const fields: Fields = { separator, values: [], starts: [], ends: [], indent: 0, cells: 0 };
  const { values, starts, ends } = fields;
  yield;
  let [kept, count] = [0, 0];
  for (const { 0: whole, 1: field, index } of text.trimEnd().matchAll(FIELD[separator])) {
    if (count++ % 1024 === 0) yield;
    const quoted = field.trimEnd();
    const value = unquote(quoted).trim();
    if (!value && kept === 0) fields.indent++;
    else if (value || values.length <= MAX_SIDE) {
      const start = index + whole.indexOf(field);
      values.push(value);
      starts.push(start);
      ends.push(start + quoted.length);
      if (value) kept = values.length;
      if (value && cellOf(value) >= 0) fields.cells++;
      if (kept > MAX_SIDE + 1) break;
    }
  }
  values.length = kept;
  return fields;
}

/** The first three words of a line, or more, whatever separates them. */
export function firstWords(text = ""): string[] {
  return text.split(/[\s,;"']+/, 4).filter(Boolean);
}
