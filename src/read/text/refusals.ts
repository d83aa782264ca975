// Names the cause when text is not a grid.

import { badInput, type CheeseError, type Place, show } from "../../base/errors.js";
import { cellOf } from "./fields.js";
import { type Line, placeIn } from "./lines.js";

/** A map has few symbols, where words have many. */
const MAX_SYMBOLS = 6;
const MARKDOWN = "this is a Markdown table: save it as CSV";

export function badCell(value: string, place: Place, cheese = 0): CheeseError {
  if (/^(\.\.\.|…)$/.test(value)) return badInput("an ellipsis hides cells: save it as .npy", place);
  if (value === "|") return badInput(MARKDOWN, place);
  const name = /^[\d.-]{1,24}$/.test(value) ? value : value ? show(value) : "an empty cell";
  const why = cellOf(value) > 0 ? ": a file writes cheese as 1 or as 255, not both" : "";
  return badInput(`${name} is neither 0 nor ${cheese || 1}${why}`, place);
}

/** Refuses a first line that would lead to a partial or a wrong reading. */
export function refuseHeading(line: Line): void {
  const causes: [RegExp, string][] = [
    [/^\s*\{/, "this is a JSON object: expected an array of rows"],
    [
      /^\s*Columns 1 (through|and) \d+:?\s*$/,
      "the columns come in blocks, as MATLAB prints them: save it with writematrix",
    ],
    [/^\s*\[,1\]/, "this is a matrix as R prints it: save it with write.csv"],
  ];
  if (line.text.includes("\0"))
    throw badInput("this is binary data: expected UTF-8 text, PBM, PGM, .npy or { width, height, data }");
  for (const [pattern, cause] of causes) if (pattern.test(line.text)) throw badInput(cause, line);
}

/** Why no rows were found among these lines, if they show it. */
export function explainAbsence(lines: Line[]): CheeseError | undefined {
  const table = lines.find(({ text }) => /^\s*\|.*\|\s*$/.test(text) && /\|\s*[01]\s*\|/.test(text));
  if (table) return badInput(MARKDOWN, table);
  const [last] = lines.slice(-1);
  if (lines.length === 1 && /^.{0,999}(\.[a-z]\w{1,4}|[\\/]\w+)$/i.test(last.text)) {
    return badInput(`no grid found: expected a file's contents, but this looks like a path`, last);
  }
  const [first, second] = lines.slice(lines.findLastIndex(({ text }) => text.length !== last.text.length) + 1);
  const symbol = second && /[^\s01]/u.exec(first.text);
  if (!symbol || new Set(first.text + second.text).size > MAX_SYMBOLS) return undefined;
  return badInput(
    `${show(symbol[0])} is neither 0 nor 1: cells are 0 and 1, so convert this map`,
    placeIn(first, symbol.index),
  );
}
