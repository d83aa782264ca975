// Where comments are, and what they may hide. The scanner and the parser both ask this file.

import { FILLER } from "./separators.js";
import { cellOf } from "./words.js";

/** `#N/A` and its kin are a spreadsheet's broken cells, and must not hide a row. */
export const COMMENT = /(?:^|\s)#(?!N\/A|[A-Z/0]+[!?])/;
/** How many cells make a row of any width, and how many words are searched for them. */
const MANY_CELLS = 64;
const MAX_WORDS = 1024;
const BETWEEN_WORDS = RegExp(`[${FILLER}#[\\]{}()]+`);
/** The first word after a bracket, unless it is alone there, as the index in `grid[0]` is. */
const FIRST_OF_MANY = RegExp(`^\\s*["']?([^${FILLER}\\]}]+)[${FILLER}]+[^${FILLER}\\]}]`);
/** A comment of source code that runs to the end of its line. The `//` of an address starts none. */
const CODE_COMMENT = /((?<!:)\/\/|(?<!\S)%|^\s*--).*/;

export function withoutCodeComment(line: string): string {
  return line.replace(CODE_COMMENT, "");
}

/** Which comment of source code a text ends in. A "block" is only a guess, since `path = /*.txt` looks like one. */
export function codeCommentAtEnd(text: string): "line" | "block" | undefined {
  const lastLine = text.slice(Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r")) + 1);
  if (CODE_COMMENT.test(lastLine)) return "line";
  const sinceLastBlock = (text.split("*/").at(-1) as string).replace(/(?<!\S)#.*/g, "");
  return /(^|[\s;=])\/\*/.test(sinceLastBlock) ? "block" : undefined;
}

export function wordsIn(text: string): string[] {
  return text.split(BETWEEN_WORDS, MAX_WORDS).filter(Boolean);
}

function opensRow(text: string): boolean {
  const [, ...afterBrackets] = text.split(/[[{]/, MAX_WORDS);
  return afterBrackets.some((inside) => cellOf(FIRST_OF_MANY.exec(inside)?.[1] ?? "") >= 0);
}

/** Whether a text has as many cells side by side as a row, or where rows are in brackets, starts like one. */
export function holdsRow(text: string, width: number, form: "spaced" | "unspaced" | "bracketed"): boolean {
  if (form === "bracketed" && opensRow(text)) return true;
  const least = Math.min(width, MANY_CELLS);
  let run = 0;
  for (const word of wordsIn(text)) {
    run = cellOf(word) >= 0 ? run + 1 : 0;
    if (run >= least || (form === "unspaced" && word.length >= least && /^[01]+$/.test(word))) return true;
  }
  return false;
}
