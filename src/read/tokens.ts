import type { Place } from "../errors.js";
import type { Steps } from "../steps.js";
import { badCell } from "./fields.js";
import { type Lines, placeIn, restOf } from "./lines.js";

const TOKENS_BETWEEN_PAUSES = 1024;

/**
 * Hands `take` each match of `pattern`, across lines, until it declines one, which is left unread.
 * Commas and semicolons that match are not handed on, but two in a row are an empty cell.
 */
export function* readTokens(lines: Lines, pattern: RegExp, take: (token: string, place: Place) => boolean): Steps {
  let count = 0;
  let afterValue = true;
  let empty: Place | undefined;
  for (let line = yield* lines.next(/\S/); line; line = yield* lines.next(/\S/)) {
    for (const { 0: token, index } of line.text.matchAll(pattern)) {
      const place = placeIn(line, index);
      const separates = token === "," || token === ";";
      if (separates && !afterValue) empty ??= place;
      afterValue = !separates && token !== "[";
      if (separates) continue;
      if (!take(token, place)) return lines.putBack(restOf(line, index));
      if (empty) throw badCell("", empty);
      if (++count % TOKENS_BETWEEN_PAUSES === 0) yield;
    }
  }
}
