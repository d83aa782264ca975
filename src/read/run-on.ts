// A size and then all the cells with no line for each row, as scanf and cin would take them.

import { badInput, plural } from "../errors.js";
import type { Steps } from "../steps.js";
import { badCell, cellOf } from "./fields.js";
import { type Line, type Lines, placeIn } from "./lines.js";
import type { Table } from "./table.js";

/** Reads cells from `index` in `first` until the table is full. What follows is left unread. */
export function* readRunOn(first: Line, index: number, lines: Lines, table: Table): Steps {
  const decimalComma = /[;\t]/.test(first.text.trim());
  const word = decimalComma ? /[^\s;|"']+/g : /[^\s,;|"']+/g;
  const emptyCell = decimalComma ? /;\s*;/ : /,\s*,/;
  const cells = new Uint8Array(table.width);
  let x = 0;
  for (let line: Line | undefined = first; line; line = yield* lines.next()) {
    let end = line === first ? index : 0;
    word.lastIndex = end;
    for (let match = word.exec(line.text); match; match = word.exec(line.text)) {
      const [value] = match;
      const unspaced = x === 0 && value.length % table.width === 0 && /^[01]+$/.test(value);
      if (table.full && cellOf(value) < 0 && !unspaced) {
        return lines.putBack({ ...line, ...placeIn(line, match.index), text: line.text.slice(match.index) });
      }
      if (match.index - end > 1 && emptyCell.test(line.text.slice(end, match.index)))
        throw badCell("", placeIn(line, end + 1));
      end = word.lastIndex;
      for (const digit of unspaced ? value : [value]) {
        const cell = cellOf(digit);
        if (cell < 0) throw badCell(value, placeIn(line, match.index));
        if (table.full)
          throw badInput(
            `${plural(table.rows * table.width, "cell")} declared, but here is another`,
            placeIn(line, match.index),
          );
        cells[x++] = cell;
        if (x < table.width) continue;
        table.push(cells, line.line);
        x = 0;
        yield;
      }
    }
    if (table.full && !line.cut) return;
  }
  if (table.full) return;
  const declared = plural((table.size?.height ?? 0) * table.width, "cell");
  throw badInput(`${declared} declared, ${table.rows * table.width + x} found`, lines.place);
}
