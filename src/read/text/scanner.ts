// Takes rows straight from the bytes, for as long as they keep to the dialect of the last row that was
// parsed. The probe reads a row's ends and any cell that is new, and the matcher takes the runs between.
// A row that strays is left unread, for the parser to learn from or to explain.

import type { Steps } from "../../base/steps.js";
import type { Dialect } from "./dialect.js";
import type { Doubts } from "./doubts.js";
import { type Lines, MAX_LINE, type Mark } from "./lines.js";
import { Probe } from "./probe.js";
import type { Table } from "./table.js";
import type { MatchWindow } from "./window.js";

/** The state of the reader, which the scanner and a layout's parser work on in turn. */
export interface Reading {
  readonly lines: Lines;
  readonly table: Table;
  readonly doubts: Doubts;
  readonly window: MatchWindow;
}

/** What a step gives in place of the next column, when the text is not as expected. */
const STOPPED = -1;

export function* scan(reading: Reading, dialect: Dialect): Steps {
  const { lines, table, window } = reading;
  const { input } = lines;
  if (lines.at.inComment) return;
  const probe = new Probe(lines, dialect);
  probe.moveTo(lines.at);
  window.forgetTokens();
  for (let x = 0; table.hasRoom; ) {
    const before = probe.mark();
    const next = x < table.width ? readCells(reading, probe, x, before) : endRow(reading, probe);
    if (next !== STOPPED) x = next;
    else if (probe.starved && input.available < MAX_LINE && (yield* input.need(input.available + 1)))
      probe.moveTo(before);
    else return;
  }
}

/** Reads cell `x`, and all after it that the matcher can. */
function readCells({ table, window }: Reading, probe: Probe, x: number, before: Mark): number {
  const reached = x === 0 ? probe.opening(table.rows) : probe.gap();
  const cell = reached ? probe.cell() : -1;
  // Where the bytes ran out, a longer spelling may have been cut short.
  if (cell < 0 || probe.starved) return STOPPED;
  if (x > 0) window.learn(cell, before.position, probe.position, probe.line - before.line);
  return window.fill(x, cell, probe);
}

function endRow({ lines, table, doubts, window }: Reading, probe: Probe): number {
  if (!probe.closing() || probe.starved || probe.position - lines.at.position > MAX_LINE) return STOPPED;
  if (probe.belowBlank) doubts.gaps.push(probe.belowBlank);
  lines.endRow(probe.mark());
  table.copyRow(window.matcher.window, lines.at);
  return 0;
}
