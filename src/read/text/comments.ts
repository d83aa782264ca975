// Where comments are, and what they may hide. The scanner and the parser both go by this file.

import { FILLER } from "./separators.js";
import { cellOf } from "./words.js";

/** `#N/A` and its kin are a spreadsheet's broken cells, and must not hide a row. */
export const COMMENT = /(?:^|\s)#(?!N\/A|[A-Z/0]+[!?])/;
/** How many cells make a row of any width, and how many words are searched for them. */
const MANY_CELLS = 64;
const MAX_WORDS = 1024;
const BETWEEN_WORDS = RegExp(`[${FILLER}#[\\]{}()]+`);

/** Whether a text ends inside a comment of source code: a block, or one that starts with `//`, `%` or `--`. */
export function endsInCodeComment(text: string): boolean {
  const lastLine = text.slice(Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r")) + 1);
  const sinceLastBlock = text.slice(text.lastIndexOf("*/") + 1);
  // An address, or a pattern such as `masks/*.txt`, starts no comment.
  return /(?<!:)\/\/|^\s*(%|--)/.test(lastLine) || /(?<![\w./*])\/\*/.test(sinceLastBlock);
}

export function wordsIn(text: string): string[] {
  return text.split(BETWEEN_WORDS, MAX_WORDS).filter(Boolean);
}

/** Whether a text has as many cells as a row, whatever else it has. */
export function holdsRow(text: string, width: number, unspaced: boolean): boolean {
  const least = Math.min(width, MANY_CELLS);
  const words = wordsIn(text);
  if (unspaced && words.some((word) => word.length >= least && /^[01]+$/.test(word))) return true;
  return words.length >= least && words.filter((word) => cellOf(word) >= 0).length >= least;
}
