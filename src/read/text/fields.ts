// Splits a line into fields.

import { MAX_SIDE } from "../../base/limits.js";
import type { Steps } from "../../base/steps.js";
import { CR, SPACE, TAB } from "../input.js";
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

/** The separator that a row would have, were this the first. */
export function separatorOf(text: string): Separator {
  const trimmed = text.trim();
  const found = SEPARATORS.find((separator) => trimmed.includes(separator));
  return found ?? (/\s/.test(trimmed) || cellOf(unquote(trimmed)) >= 0 ? " " : "");
}

/** Stops once there are more fields than any row may have, with its number. */
export function* fieldsOf(text = "", separator = separatorOf(text), vocabulary = new Vocabulary()): Steps<Fields> {
  const fields: Fields = { separator, words: [], starts: [], indent: 0, cells: 0 };
  const trimmed = text.trimEnd();
  for (let at = 0; at < trimmed.length; yield) at = splitBatch(trimmed, at, fields, vocabulary);
  fields.words.length = fields.words.findLastIndex(({ value }) => value) + 1;
  return fields;
}

export function valuesOf({ words }: Fields): string[] {
  return words.map(({ value }) => value);
}

/** The first three words of a line, or more, whatever separates them. */
export function firstWords(text = ""): string[] {
  return text.split(BETWEEN_WORDS, 4).filter(Boolean);
}

/** Adds some fields, from index `from` on. Returns where the next begins. */
function splitBatch(text: string, from: number, fields: Fields, vocabulary: Vocabulary): number {
  const { separator, words, starts } = fields;
  const mark = separator.charCodeAt(0) | 0;
  let at = from;
  for (let count = 0; count < BATCH && at < text.length; count++) {
    const start = skipBlanks(text, at, mark);
    const end = endOfField(text, start, separator);
    const word = vocabulary.wordFor(text.slice(start, end).trimEnd());
    if (!word.value && words.length === 0) fields.indent++;
    else if (word.value || words.length <= MAX_SIDE) {
      words.push(word);
      starts.push(end > start ? start : at);
      fields.cells += +(word.cell >= 0);
      if (words.length > MAX_SIDE + 1) return text.length;
    }
    at = skipBlanks(text, end, mark);
    if (mark > 0 && at < text.length && text.charCodeAt(at) === mark) at++;
  }
  return at;
}

/** As `\s` in a pattern. */
function isBlank(code: number): boolean {
  if (code > SPACE) return code > 0x7f && /\s/.test(String.fromCharCode(code));
  return code === SPACE || (code >= TAB && code <= CR);
}

/** Blanks are padding, but for a tab that is the separator, whose code is `mark`. */
function skipBlanks(text: string, from: number, mark: number): number {
  let at = from;
  for (; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (!isBlank(code) || (code === TAB && mark === TAB)) break;
  }
  return at;
}

function endOfField(text: string, start: number, separator: Separator): number {
  if (separator === "") return start + 1;
  let end = start;
  if (separator === " " || separator === "\t") {
    while (end < text.length && !isBlank(text.charCodeAt(end))) end++;
    return end;
  }
  if (separator === "," && text[start] === '"') {
    // A comma within quotes belongs to the field.
    const closed = text.indexOf('"', start + 1) + 1;
    if (closed > 0 && (closed === text.length || text[closed] === ",")) return closed;
  }
  for (const mark = separator.charCodeAt(0); end < text.length && text.charCodeAt(end) !== mark; ) end++;
  return end;
}
