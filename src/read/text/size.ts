// The size above the rows, and how to tell it from a row.

import { badInput } from "../../base/errors.js";
import { MAX_SIDE } from "../../base/limits.js";
import type { Steps } from "../../base/steps.js";
import type { Doubts } from "./doubts.js";
import { type Fields, fieldsOf, firstWords, separatorOf } from "./fields.js";
import type { DeclaredSize, Size } from "./layout.js";
import type { Line, Lines } from "./lines.js";
import { cellOf } from "./words.js";

/** The size that two words give, if they are positive plain integers. */
export function sizeOf(words: string[]): Size | undefined {
  return /^[1-9]\d*,[1-9]\d*$/.test(words.join()) ? { height: Number(words[0]), width: Number(words[1]) } : undefined;
}

/** Below a line with a semicolon or a tab, `1,0` is one cell. */
export function fieldsBelow(above: Line | undefined, { text }: Line): Steps<Fields> {
  return fieldsOf(text, separatorOf(text) === "," && above && /[;\t]/.test(above.text) ? ";" : undefined);
}

/** Whether a line is a lone number above a size, such as a count of cases. */
export function* isCountOfCases(line: Line, lines: Lines): Steps<boolean> {
  return /^\d+$/.test(firstWords(line.text).join()) && sizeOf(firstWords((yield* lines.ahead())?.text)) !== undefined;
}

/** The size that `line` gives, alone or with the next, which is then read too. */
export function* readSize(line: Line, lines: Lines, doubts: Doubts): Steps<DeclaredSize | undefined> {
  const words = firstWords(line.text);
  if (!/^\d+(,\d+)?$/.test(words.join())) return undefined;
  const size = yield* words.length === 2
    ? sizeOnOneLine(line, words, lines)
    : sizeOnTwoLines(line, words[0], lines, doubts);
  return size && { ...size, place: line };
}

function* sizeOnOneLine(line: Line, words: string[], lines: Lines): Steps<Size | undefined> {
  const size = sizeOf(words);
  const cells = words.filter((word) => cellOf(word) >= 0).length;
  if (!size && cells === 1) throw badInput("a grid needs at least one row and column. Correct this size.", line);
  const below = /^(1,1|255,255)$/.test(words.join()) && (yield* lines.ahead());
  return below && (yield* fieldsBelow(line, below)).words.length === 2 ? undefined : size;
}

/** N and M on a line each could be two rows of unspaced digits. */
function* sizeOnTwoLines(line: Line, first: string, lines: Lines, doubts: Doubts): Steps<Size | undefined> {
  const numbers = [first, ...firstWords((yield* lines.ahead())?.text)];
  const size = sizeOf(numbers);
  if (!size) return undefined;
  const areDigitRows = numbers.every((number) => /^[01]+$/.test(number));
  if (areDigitRows && Math.max(size.width, size.height) > MAX_SIDE) return undefined;
  const { words, separator } = yield* fieldsOf((yield* lines.ahead(2))?.text);
  if (words.length !== size.width && !(separator && words.length > 1)) return undefined;
  if (areDigitRows && words.length === size.width && numbers.every(({ length }) => length === words.length)) {
    doubts.warn("sizeOrRows", line.line);
  }
  yield* lines.next();
  return size;
}

/** The size at the start of a line of cells, which are then left unread. */
export function* readLeadingSize(line: Line, row: Fields, lines: Lines): Steps<DeclaredSize | undefined> {
  const size = sizeOf(firstWords(line.text).slice(0, 2));
  // `1 1 …` is taken for a row.
  if (!size || size.width * size.height === 1) return undefined;
  if (size.width === 255 && size.height === 255 && (yield* isMask(row, lines))) return undefined;
  lines.rewind(line, (/^\D*\d+\D+\d+/.exec(line.text) as RegExpExecArray)[0].length);
  return { ...size, place: line };
}

/** Whether `255 255 …` is a row: it has no 1, and is as long as the next line, or too short for a whole grid. */
function* isMask({ words }: Fields, lines: Lines): Steps<boolean> {
  const next = (yield* fieldsOf((yield* lines.ahead())?.text)).words.length;
  return !words.some(({ value }) => value === "1") && (next ? next === words.length : words.length !== 2 + 255 * 255);
}

/** Whether one line holds every cell of a grid of this size. */
export function holdsWholeGrid({ words }: Fields, { width, height }: Size): boolean {
  return width > 1 && height > 1 && words.length === Math.min(width * height, MAX_SIDE + 2);
}
