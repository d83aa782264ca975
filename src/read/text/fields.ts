// Splits a line into fields.

import { MAX_SIDE } from "../../base/limits.js";
import type { Steps } from "../../base/steps.js";
import { FILLER, SEPARATORS, type Separator } from "./separators.js";
import { cellOf, unquote, Vocabulary, type Word } from "./words.js";

export interface Fields {
  readonly separator: Separator;
  /** Without the empty ones at either end. */
  readonly words: Word[];
  /** Where each starts in the line. */
  readonly starts: number[];
  /** Empty fields before the first word. */
  indent: number;
  /** How many of the words are cells. */
  cells: number;
}

/** Fields that are split between two pauses. */
const BATCH = 4096;
const BETWEEN_WORDS = RegExp(`[${FILLER}]+`);
/** Each pattern captures the blanks before a field, and then the field. A comma within quotes belongs to the field. */
const FIELD: Record<Separator, RegExp> = {
  ";": /(\s*)([^;]*);?/g,
  "\t": /([^\S\t]*)(\S*)[^\S\t]*\t?/g,
  ",": /(\s*)("[^"]*"(?=,|$)|[^,]*),?/g,
  " ": /(\s*)(\S+)/g,
  "": /(\s*)(\S)/g,
};

/** The separator that a row would have, were this the first. */
export function separatorOf(text: string): Separator {
  const trimmed = text.trim();
  const found = SEPARATORS.find((separator) => trimmed.includes(separator));
  return found ?? (/\s/.test(trimmed) || cellOf(unquote(trimmed)) >= 0 ? " " : "");
}

/** Stops once there are more fields than any row may have, with its number. */
export function* fieldsOf(text = "", separator = separatorOf(text), vocabulary = new Vocabulary()): Steps<Fields> {
  const fields: Fields = { separator, words: [], starts: [], indent: 0, cells: 0 };
  const { words, starts } = fields;
  let count = 0;
  for (const { 1: blanks, 2: field, index } of text.trimEnd().matchAll(FIELD[separator])) {
    const word = vocabulary.wordFor(field.trimEnd());
    if (!word.value && words.length === 0) fields.indent++;
    else if (word.value || words.length <= MAX_SIDE) {
      words.push(word);
      starts.push(field ? index + blanks.length : index);
      if (word.cell >= 0) fields.cells++;
    }
    if (words.length > MAX_SIDE + 1) break;
    if (count++ % BATCH === 0) yield;
  }
  words.length = words.findLastIndex(({ value }) => value) + 1;
  return fields;
}

/** The first three words of a line, or more, whatever separates them. */
export function firstWords(text = ""): string[] {
  return text.split(BETWEEN_WORDS, 4).filter(Boolean);
}
