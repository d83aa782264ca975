// Names the cause when text is not a grid.

import { badInput, type CheeseError, type Place, plural, show } from "../../base/errors.js";
import type { Line } from "./lines.js";
import { cellOf } from "./words.js";

const ELLIPSIS = "an ellipsis hides cells. Save the whole array to a file, such as a .npy.";
const BARS = "| is not a separator, and a Markdown table is not read. Separate the cells with commas or spaces.";
const SLASHES = "only # starts a comment here. Remove this comment, or start it with #.";
const MATLAB = "is part of a MATLAB matrix. Save it with writematrix, or remove its name, brackets and semicolons.";
const QUOTED = "has a row as a quoted string. Put each row on a line of its own, with no quotes or brackets.";
const CODE = "is a second grid, or code that could change the grid. Keep one grid, and remove the rest.";

/** Ways to write rows that are named but not read: `[0 1; …`, `A = [0 1`, `0 1;`, `["01", …` and `"01",`. */
const FOREIGN_ROWS: [RegExp, string][] = [
  [/\[\s*([01]|true|false)[^[\]]*;/, MATLAB],
  [/^[^=]*=\s*\w*\(?\[\s*([01]|true|false)[^[\]]*$/, MATLAB],
  [/^[^;]*([\d.]|true|false)[\s,]+([01][\d.e+]*|255|true|false)\s*;\s*(%|\/\/|\.\.\.|[01]\s|$)/i, MATLAB],
  [/[[{]\s*(["'])[01][01, ]+\1/, QUOTED],
  [/^\s*(["'])[01][01, ]+\1,?\s*$/, QUOTED],
];
/** First lines that would lead to a partial or a wrong reading. */
const HEADINGS: [RegExp, string][] = [
  [/^\s*\{/, "this is a JSON object. Give only its array of rows."],
  [/^\s*Columns 1 (through|and) \d+:?\s*$/, "the columns come in blocks, as in MATLAB. Save them with writematrix."],
  [/^\s*\[,1\]/, "this is a matrix as R prints it. Save it with write.csv."],
];

/** The error for a line that has rows in one of those ways. It says more than any of its cells could. */
export function foreignRows(line: Line): CheeseError | undefined {
  const found = FOREIGN_ROWS.find(([pattern]) => pattern.test(line.text));
  return found && badInput(`${line.text.includes('"') ? "this line" : show(line.text.trim())} ${found[1]}`, line);
}

export function badCell(value: string, place: Place, cheese = 0): CheeseError {
  if (/^(\.{2,3}|[…⋮⋱])$/.test(value)) return badInput(ELLIPSIS, place);
  if (value.includes("|")) return badInput(BARS, place);
  if (/(?<!:)\/[/*]/.test(value)) return badInput(SLASHES, place);
  const quoted = value ? show(value) : "an empty cell";
  const name = /^[\d.-]{1,24}$/.test(value) ? value : quoted;
  const cure = cellOf(value) > 0 ? ". Write cheese as 1 or as 255, not both." : "";
  return badInput(`${name} is neither 0 nor ${cheese || 1}${cure}`, place);
}

export function refuseBinary({ text }: Line): void {
  if (!text.includes("\0")) return;
  throw badInput("this is binary data. Give UTF-8 text, PBM, PGM, PNG, .npy or { width, height, data }.");
}

export function refuseHeading(line: Line): void {
  const [, cause] = HEADINGS.find(([pattern]) => pattern.test(line.text)) ?? [];
  // Braces with no colon in them may hold quoted rows.
  if (cause) throw (!line.text.includes(":") && foreignRows(line)) || badInput(cause, line);
}

export function otherCode(line: Line): CheeseError {
  return foreignRows(line) ?? badInput(`${show(line.text.trim())} ${CODE}`, line);
}

/** Says that rows are missing. Of the lines that were passed over, it quotes the first that is not in words. */
export function missingRows(rows: number, declared: number | undefined, passedOver: Line[], end: Place): CheeseError {
  const missing = declared ? `${plural(declared, "row")} declared, ${rows} found` : "no grid found";
  const cure = declared ? "Add the missing rows, or correct the size." : "Give rows of 0s and 1s.";
  const line = passedOver.find(({ text }) => !/\p{L}{3}/u.test(text) || /[[{]/.test(text)) ?? passedOver[0];
  if (!line) return badInput(`${missing}. ${cure}`, end);
  const isPath = line.line === 1 && /^.{0,999}(\.[a-z]\w{1,4}|[\\/]\w{1,255})$/i.test(line.text);
  let hint = isPath ? "Give the file's contents, since this looks like a path." : "Write 0 for air and 1 for cheese.";
  if (line.text.includes("|")) hint = BARS;
  const fault = `${missing}: ${show(line.text.trim())} is not a row of 0s and 1s. ${hint}`;
  return foreignRows(line) ?? badInput(fault, line);
}
