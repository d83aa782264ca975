// Layouts in which lines mean nothing. They are read token by token, so a large file is never held.

import type { Place } from "../../base/errors.js";
import type { Steps } from "../../base/steps.js";
import { type Dialect, spellingsOf } from "./dialect.js";
import { type Line, placeIn } from "./lines.js";
import { badCell } from "./refusals.js";
import { type Reading, scan } from "./scanner.js";
import { MARKS } from "./separators.js";
import { Vocabulary, type Word } from "./words.js";

/** Text is taken in short parts, since the scanner takes over at the end of a row. */
const PART = 4096;

/** What a layout makes of its tokens. */
export interface Grammar {
  /** Matches each token, and each mark between them. `gap` is the last such mark. */
  pattern(gap: string): RegExp;
  /** What stands around each row, if anything does. */
  readonly opening: string;
  readonly closing: string;
  /** Takes the token at `index` in a line, or returns false if the grid has ended before it. */
  take(token: Word, line: Line, index: number): boolean;
}

/** Hands tokens to a grammar until it declines one, which is left unread. Two commas in a row are an empty cell. */
export function* readTokens(reading: Reading, grammar: Grammar): Steps {
  const { lines, table } = reading;
  const vocabulary = new Vocabulary();
  let [afterValue, gap] = [true, ","];
  let empty: Place | undefined;
  for (let line = yield* lines.next(/\S/, PART); line; line = yield* lines.next(/\S/, PART)) {
    const { rows } = table;
    for (const { 0: token, index } of line.text.matchAll(grammar.pattern(gap))) {
      const separates = token.length === 1 && MARKS.includes(token);
      if (separates && !afterValue) empty ??= placeIn(line, index);
      afterValue = !separates && token !== grammar.opening;
      if (separates) gap = token;
      else if (!grammar.take(vocabulary.wordFor(token), line, index)) return lines.rewind(line, index);
      else if (empty) throw badCell("", empty);
      if (table.rows === rows) continue;
      lines.rewind(line, index + token.length);
      lines.endRow();
      const spellings = vocabulary.spellings.filter((word) => table.accepts(word));
      yield* scan(reading, dialectOf(grammar, gap, spellings));
      break;
    }
  }
}

function dialectOf({ opening, closing }: Grammar, gap: string, spellings: Word[]): Dialect {
  return {
    // Rows share lines here, so the scanner counts columns, and it counts them in bytes.
    spellings: spellingsOf(spellings.filter(({ written }) => /^[ -~]*$/.test(written))),
    opening,
    gap,
    closing,
    firstNumber: undefined,
    unspaced: !opening && spellings.every(({ written }) => written.length === 1),
    wraps: true,
    tabbed: false,
  };
}
