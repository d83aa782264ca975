// What may stand between cells.

/** By rank: a row's separator is the first of these that it has. */
export const SEPARATORS = [";", "\t", ",", " "] as const;
/** Unspaced digits have none. Beside tabs, spaces separate too. */
export type Separator = (typeof SEPARATORS)[number] | "";

/** For use in a character class: the separators that are not blanks, and all that is no part of a cell's value. */
export const MARKS = SEPARATORS.join("").replace(/\s/g, "");
export const FILLER = `\\s${MARKS}"'`;
/** Matches a text that is more than filler. */
export const FILLED = RegExp(`[^${FILLER}]`);

export function isSeparator(byte: number): boolean {
  return SEPARATORS.some((separator) => separator.charCodeAt(0) === byte);
}
