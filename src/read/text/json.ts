// Rows in brackets: JSON, one JSON array on each line, and what Python and NumPy print.
// It is read token by token, so a large file is never held and deep nesting ends at once.

import { badInput } from "../../base/errors.js";
import { checkSide, MAX_SIDE } from "../../base/limits.js";
import type { Steps } from "../../base/steps.js";
import { badCell, cellOf, unquote } from "./fields.js";
import type { Lines } from "./lines.js";
import type { Table } from "./table.js";
import { readTokens } from "./tokens.js";

const TOKEN = /[[\],]|[^\s[\],]+/g;
const EXPECTED = "expected an array of rows";

export function* readJson(lines: Lines, table: Table): Steps {
  const cells = new Uint8Array(MAX_SIDE);
  let count = 0;
  let depth = 0;
  // 2 where an outer array holds the rows, 1 where each row stands alone, and 0 until that is known.
  let rowDepth = 0;
  yield* readTokens(lines, TOKEN, (token, place) => {
    if (depth === 0 && (rowDepth === 2 || token !== "[")) return false;
    if (token === "[") {
      if (++depth > (rowDepth || 2)) throw badInput(`nested too deeply: ${EXPECTED}`, place);
      if (depth === 2) rowDepth = 2;
    } else if (token !== "]") {
      rowDepth ||= 1;
      if (depth < rowDepth) throw badInput(EXPECTED, place);
      const cell = cellOf(unquote(token));
      if (cell < 0) throw badCell(token, place);
      cells[count++] = cell;
      checkSide("width", count, place);
    } else if (depth-- === rowDepth) {
      table.expectRow(count, place);
      table.push(cells.subarray(0, count), place.line);
      count = 0;
    }
    return true;
  });
  if (depth > 0) throw badInput("expected a closing bracket", lines.place);
  if (rowDepth === 1 && table.rows === 1 && !table.size) throw badInput(`this is a flat array: ${EXPECTED}`);
}
