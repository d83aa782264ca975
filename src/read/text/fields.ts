// Splits a line into fields, and says what a field means.

import { badInput, type CheeseError, type Place, show } from "../../base/errors.js";
import { MAX_SIDE } from "../../base/limits.js";

export interface Size {
  width: number;
  height: number;
}

/** What stands between cells: nothing, for unspaced digits, or else this character. */
export type Separator = "" | " " | "\t" | "," | ";";

export interface Fields {
  separator: Separator;
  /** Trimmed and unquoted, without the empty ones at either end. */
  values: string[];
  /** Where each starts in the line. */
  starts: number[];
  /** Empty fields before the first value. */
  indent: number;
}

/** Each matches a field, as group 1, and the separator after it. */
const FIELD: Record<Separator, RegExp> = {
  "": /\s*(\S)/g,
  " ": /\s*(\S+)/g,
  "\t": /[^\S\t]*(\S*)[^\S\t]*\t?/g,
  ",": /\s*("[^"]*"(?=,|$)|[^,]*),?/g,
  ";": /\s*([^;]*);?/g,
};

export function isNumber(value: string): boolean {
  return /^[+-]?\d+([.,]\d*)?(e[+-]?\d+)?$/i.test(value);
}

export function unquote(field: string): string {
  const first = field[0];
  return (first === '"' || first === "'") && field.length > 1 && field.endsWith(first) ? field.slice(1, -1) : field;
}

/** How air and cheese were last spelt. A file keeps to its spellings, so this spares most parsing. */
const spellings = ["0", "1"];

/** 0 or 1, or -1 if the value is no cell. */
export function cellOf(value: string): number {
  if (value === spellings[0] || value === spellings[1]) return +(value === spellings[1]);
  const plain = value.normalize("NFKC").toLowerCase();
  // `01` is refused: it is more likely two cells run together than the number 1.
  const numeric = isNumber(plain) && !/^0\d/.test(plain);
  const cell = numeric ? [0, 1].indexOf(Number(plain.replace(",", "."))) : ["false", "true"].indexOf(plain);
  if (cell >= 0) spellings[cell] = value;
  return cell;
}

export function countCells(values: string[]): number {
  return values.filter((value) => cellOf(value) >= 0).length;
}

export function badCell(value: string, place: Place, hint = ""): CheeseError {
  const name = /^[\d.-]{1,24}$/.test(value) ? value : value ? show(value) : "an empty cell";
  return badInput(`${name} is neither 0 nor 1${hint}`, place);
}

/** The separator that a row would have, were this the first. */
export function separatorOf(text: string): Separator {
  const trimmed = text.trim();
  const found = ([";", "\t", ","] as const).find((separator) => trimmed.includes(separator));
  return found ?? (/\s/.test(trimmed) || cellOf(unquote(trimmed)) >= 0 ? " " : "");
}

/** Stops once there are more fields than any row may have. */
export function fieldsOf(text: string, separator = separatorOf(text)): Fields {
  const values: string[] = [];
  const starts: number[] = [];
  let indent = 0;
  let kept = 0;
  for (const { 0: whole, 1: field, index } of text.trimEnd().matchAll(FIELD[separator])) {
    const value = unquote(field.trimEnd()).trim();
    if (!value && kept === 0) indent++;
    else if (value || values.length <= MAX_SIDE) {
      values.push(value);
      starts.push(index + whole.indexOf(field));
      if (value) kept = values.length;
      if (kept > MAX_SIDE) break;
    }
  }
  values.length = starts.length = kept;
  return { separator, values, starts, indent };
}

/** The first three words of a line, or more, whatever separates them. */
export function firstWords(text: string): string[] {
  return text.split(/[\s,;"']+/, 4).filter(Boolean);
}

/** The size that two words give, if they are positive plain integers. */
export function sizeOf(words: string[]): Size | undefined {
  return /^[1-9]\d*,[1-9]\d*$/.test(words.join()) ? { height: Number(words[0]), width: Number(words[1]) } : undefined;
}
