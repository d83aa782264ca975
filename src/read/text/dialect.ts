// How a file writes a row, in as much detail as the scanner needs.

import type { Word } from "./words.js";

/** Every string here is UTF-8, with a character for each byte. Blanks may stand around any of them. */
export interface Dialect {
  /** The longest first, since one may begin with another. */
  readonly spellings: readonly { readonly text: string; readonly cell: number }[];
  /** What stands before a row's cells, between them and after them. */
  readonly opening: string;
  readonly gap: string;
  readonly closing: string;
  /** Where the opening has the row's number in it: that of the first row. */
  readonly firstNumber: number | undefined;
  /** Whether cells may touch. */
  readonly unspaced: boolean;
  /** Whether line breaks are blanks like any other, so that a row may span lines or share one. */
  readonly wraps: boolean;
  /** Whether tabs separate cells, and so are not blanks. */
  readonly tabbed: boolean;
}

export function utf8(text: string): string {
  return Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join("");
}

export function spellingsOf(words: Word[]): Dialect["spellings"] {
  return words
    .map(({ written, cell }) => ({ text: utf8(written), cell: cell & 1 }))
    .sort((a, b) => b.text.length - a.text.length);
}
