// Names the cause when text is not a grid.

import { badInput, type CheeseError, type Place, show } from "../../base/errors.js";
import type { Steps } from "../../base/steps.js";
import { fieldsOf } from "./fields.js";
import { type Line, type Lines, placeIn } from "./lines.js";
import { MARKS } from "./separators.js";
import { cellOf } from "./words.js";

const ELLIPSIS = "an ellipsis hides cells: save it as .npy";
const ONLY_DOTS = RegExp(`^[.…\\s${MARKS}]+$`);
/** First lines that would lead to a partial or a wrong reading. */
const HEADINGS: [RegExp, string][] = [
  [/^\s*\{/, "this is a JSON object: expected an array of rows"],
  [
    /^\s*Columns 1 (through|and) \d+:?\s*$/,
    "the columns come in blocks, as MATLAB prints them: save it with writematrix",
  ],
  [/^\s*\[,1\]/, "this is a matrix as R prints it: save it with write.csv"],
];

export function badCell(value: string, place: Place, cheese = 0): CheeseError {
  if (/^(\.\.\.|[…⋮⋱])$/.test(value)) return badInput(ELLIPSIS, place);
  if (value === "|") return badInput("this is a Markdown table: save it as CSV", place);
  const quoted = value ? show(value) : "an empty cell";
  const name = /^[\d.-]{1,24}$/.test(value) ? value : quoted;
  const why = cellOf(value) > 0 ? ": a file writes cheese as 1 or as 255, not both" : "";
  return badInput(`${name} is neither 0 nor ${cheese || 1}${why}`, place);
}

export function refuseBinary({ text }: Line): void {
  if (!text.includes("\0")) return;
  throw badInput("this is binary data: expected UTF-8 text, PBM, PGM, PNG, .npy or { width, height, data }");
}

export function refuseHeading(line: Line): void {
  for (const [pattern, cause] of HEADINGS) if (pattern.test(line.text)) throw badInput(cause, line);
}

/** Refuses a line that stands for rows which were not printed. Plain dots do so only where cells follow. */
export function* refuseHiddenRows(line: Line, lines: Lines): Steps {
  const at = line.text.search(/[⋮⋱]/);
  if (at >= 0) throw badInput(ELLIPSIS, placeIn(line, at));
  if (!ONLY_DOTS.test(line.text) || !/\.\.|…/.test(line.text)) return;
  const { words, cells } = yield* fieldsOf((yield* lines.ahead())?.text);
  if (cells * 2 > words.length) throw badInput(ELLIPSIS, line);
}

/** Says that there are no rows, and quotes the first line that was not understood. */
export function notUnderstood(missing: string, line: Line): CheeseError {
  const isPath = /^.{0,999}(\.[a-z]\w{1,4}|[\\/]\w{1,255})$/i.test(line.text);
  const hint = isPath && line.line === 1 ? ". Give a file's contents: this looks like a path." : "";
  return badInput(`${missing}: ${show(line.text.trim())} is not a row of 0s and 1s${hint}`, line);
}
