// Cells below a size, with no line for each row: as scanf and cin take them, and as P1 has them.

import { badInput } from "../../base/errors.js";
import type { Steps } from "../../base/steps.js";
import { badCell, cellOf } from "./fields.js";
import type { Lines } from "./lines.js";
import type { Table } from "./table.js";
import { readTokens } from "./tokens.js";

/** Unspaced digits are matched one by one. */
const TOKEN = /[,;]|[01](?![.e])|[^\s,;|"']+/gi;

export function* readRunOn(lines: Lines, table: Table): Steps {
  const cells = new Uint8Array(table.width);
  let x = 0;
  let lastLine = 0;
  yield* readTokens(lines, TOKEN, (token, place) => {
    const cell = cellOf(token);
    if (table.full && (cell < 0 || place.line > lastLine)) return false;
    if (table.full) throw badInput("more cells than the size declares", place);
    if (cell < 0) throw badCell(token, place);
    lastLine = place.line;
    cells[x] = cell;
    x = (x + 1) % table.width;
    if (x === 0) table.push(cells, lastLine);
    return true;
  });
}
