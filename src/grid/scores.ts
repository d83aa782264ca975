// Any number but zero is cheese, so a model's scores, or a map with -1 for empty, would melt as a solid block.
// They are told by the first row that holds any cheese. No other row's values are looked at, so this costs little.

import type { Warning } from "../base/types.js";

/** Below this many cells, making a view of words costs more than it saves. */
const LEAST_FOR_WORDS = 64;

/** How many words at the start are zero, in whole steps of four. */
function blankWords(words: Int32Array): number {
  let at = 0;
  for (const last = words.length - 4; at <= last && (words[at] | words[at + 1] | words[at + 2] | words[at + 3]) === 0; )
    at += 4;
  return at;
}

/** The index of the first cell that is not air, or -1. */
export function firstCheese(cells: Uint8Array): number {
  const { byteOffset, length } = cells;
  const asWords = length >= LEAST_FOR_WORDS && byteOffset % 4 === 0;
  let at = asWords ? 4 * blankWords(new Int32Array(cells.buffer, byteOffset, length >> 2)) : 0;
  while (at < length && cells[at] === 0) at++;
  return at < length ? at : -1;
}

export function isScore(value: unknown): boolean {
  const number = Number(value);
  return number < 0 || Math.floor(number) !== number;
}

export function scoreWarning(value: unknown): Warning {
  const cure = "If these are scores, or some other number means air, make the cells 0 and 1 first.";
  return { message: `a cell is ${value}, and any number but 0 counts as cheese. ${cure}` };
}

/** Judges the first of some whole rows that holds cheese. Gives undefined if none does, so that the caller asks again. */
export function judgeFirstRow(
  cells: Uint8Array,
  width: number,
  valueAt: (index: number) => unknown,
): Warning[] | undefined {
  const first = firstCheese(cells);
  if (first < 0) return undefined;
  for (let at = first, end = first - (first % width) + width; at < end; at++) {
    if (isScore(valueAt(at))) return [scoreWarning(valueAt(at))];
  }
  return [];
}
