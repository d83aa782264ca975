// Splits a line into fields, and says what a field means.

import { badInput, type CheeseError, type Place, show } from "../errors.js";
import { MAX_SIDE } from "../limits.js";
import type { Size } from "./table.js";

/** What stands between cells: nothing, for unspaced digits, or else this character. */
export type Separator = "" | " " | "\t" | "," | ";" | "|";

export interface Fields {
  /** Trimmed and unquoted, without the empty ones at either end. */
  values: string[];
  /** Where each starts in the line. */
  starts: number[];
  /** Empty fields before the first value. */
  indent: number;
}

const NUMBER = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;
const QUOTED = /^(["'])(.*)\1$/s;

/** Each matches a field, as group 1, and the separator after it. */
const FIELD: Record<Separator, RegExp> = {
  "": /\s*(\S)/uy,
  " ": /\s*(\S+)/y,
  "\t": /[^\S\t]*(\S*)[^\S\t]*\t?/y,
  ",": /\s*("[^"]*"\s*(?=,|$)|[^,]*),?/y,
  ";": /\s*([^;]*);?/y,
  "|": /\s*([^|]*)\|?/y,
};

export function isNumber(value: string): boolean {
  return NUMBER.test(value);
}

/** 0 or 1, or -1 if the value is no cell. */
export function cellOf(value: string): number {
  if (value === "0" || value === "1") return +(value === "1");
  const plain = value.normalize("NFKC").toLowerCase();
  if (plain === "true" || plain === "false") return +(plain === "true");
  // `01` is refused: it is more likely two cells run together than the number 1.
  const number = isNumber(plain) && !/^0\d/.test(plain) ? Number(plain.replace(",", ".")) : -1;
  return number === 0 || number === 1 ? Math.abs(number) : -1;
}

export function countCells(values: string[]): number {
  return values.filter((value) => cellOf(value) >= 0).length;
}

export function badCell(value: string, place: Place): CheeseError {
  if (value === "") return badInput("this cell is empty, 0 or 1 expected", place);
  return badInput(`${isNumber(value) && value.length < 25 ? value : show(value)} is neither 0 nor 1`, place);
}

/** The separator that a row would have, were this the first. */
export function separatorOf(text: string): Separator {
  const trimmed = text.trim();
  const found = ([";", "\t", ",", "|"] as const).find((separator) => trimmed.includes(separator));
  if (found) return found;
  return /\s/.test(trimmed) || cellOf(trimmed.replace(QUOTED, "$2")) >= 0 ? " " : "";
}

/** Stops once there are more fields than any row may have. */
export function split(text: string, separator: Separator): Fields {
  const fields: Fields = { values: [], starts: [], indent: 0 };
  const { values, starts } = fields;
  const pattern = FIELD[separator];
  const line = text.trimEnd();
  let kept = 0;
  for (pattern.lastIndex = 0; pattern.lastIndex < line.length && kept <= MAX_SIDE; ) {
    const from = pattern.lastIndex;
    const [whole, field] = pattern.exec(line) as RegExpExecArray;
    const value = field.length === 1 ? field : field.trimEnd().replace(QUOTED, "$2").trim();
    if (value === "" && kept === 0) fields.indent++;
    else if (value !== "" || values.length <= MAX_SIDE) {
      values.push(value);
      starts.push(from + whole.indexOf(field));
      if (value !== "") kept = values.length;
    }
  }
  values.length = starts.length = kept;
  return fields;
}

/** The first few words of a line, whatever separates them. */
export function firstWords(text: string): string[] {
  return text
    .replace(/^[\s,;|"']+/, "")
    .split(/[\s,;|"']+/, 4)
    .filter((word) => word !== "");
}

/** The size that two words give, if they are positive plain integers. */
export function sizeOf(words: string[]): Size | undefined {
  if (words.length !== 2 || !words.every((word) => /^[1-9]\d*$/.test(word))) return undefined;
  return { height: Number(words[0]), width: Number(words[1]) };
}
