import type { Place } from "../../base/errors.js";
import type { Steps } from "../../base/steps.js";
import { badCell } from "./fields.js";
import { type Lines, placeIn, restOf } from "./lines.js";

const TOKENS_BETWEEN_PAUSES = 1024;

/**
 * Hands `take` each match of `pattern`, across lines, until it declines one, which is left unread.
 * Commas and semicolons that match are not handed on, but two in a row are an empty cell.
 */
export function* readTokens(lines: Lines, pattern: RegExp, take: (token: string, place: Place) => boolean): Steps {
  // A copy, since its position must last through pauses in which other files are read.
  const tokens = new RegExp(pattern);
  let count = 0;
  let afterValue = true;
  let empty: Place | undefined;
  for (let line = yield* lines.next(/\S/); line; line = yield* lines.next(/\S/)) {
    for (let match = tokens.exec(line.text); match; match = tokens.exec(line.text)) {
      const token = match[0];
      const separates = token === "," || token === ";";
      if (separates && !afterValue) empty ??= placeIn(line, match.index);
      afterValue = !separates && token !== "[";
      if (separates) continue;
      if (!take(token, placeIn(line, match.index))) return lines.putBack(restOf(line, match.index));
      if (empty) throw badCell("", empty);
      if (++count % TOKENS_BETWEEN_PAUSES === 0) yield;
    }
  }
}
