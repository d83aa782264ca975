// Takes rows straight from the bytes, for as long as they keep to the dialect of the last row that was
// parsed. The probe reads a row's ends and any cell that is new, and the matcher takes the runs between.
// A row that strays is left unread, for the parser to learn from or to explain.

import type { Steps } from "../../base/steps.js";
import type { Matcher } from "../../grid/sink.js";
import type { Dialect } from "./dialect.js";
import type { Doubts } from "./doubts.js";
import { type Lines, MAX_LINE, type Mark } from "./lines.js";
import { Probe } from "./probe.js";
import type { Table } from "./table.js";
import { MatchWindow } from "./window.js";

/** What a step gives in place of the next column, when the text is not as expected. */
const STOPPED = -1;

export class Scanner {
  readonly #lines: Lines;
  readonly #table: Table;
  readonly #doubts: Doubts;
  readonly #window: MatchWindow;

  constructor(lines: Lines, table: Table, doubts: Doubts, matcher: Matcher) {
    this.#lines = lines;
    this.#table = table;
    this.#doubts = doubts;
    this.#window = new MatchWindow(matcher, lines.input);
  }

  *scan(dialect: Dialect): Steps {
    const { input, at } = this.#lines;
    if (this.#table.hasMisfit || at.inComment) return;
    const probe = new Probe(input, dialect);
    probe.moveTo(at);
    this.#window.forgetTokens();
    for (let x = 0; !this.#table.full; ) {
      const before = probe.mark();
      const next = x < this.#table.width ? this.#readCells(probe, x, before) : this.#endRow(probe);
      if (next !== STOPPED) x = next;
      else if (probe.starved && input.available < MAX_LINE && (yield* input.need(input.available + 1)))
        probe.moveTo(before);
      else return;
    }
  }

  /** Reads cell `x`, and all after it that the matcher can. */
  #readCells(probe: Probe, x: number, before: Mark): number {
    const reached = x === 0 ? probe.opening(this.#table.rows) : probe.gap();
    const cell = reached ? probe.cell() : -1;
    // Where the bytes ran out, a longer spelling may have been cut short.
    if (cell < 0 || probe.starved) return STOPPED;
    if (x > 0) this.#window.learn(cell, before.position, probe.position, probe.line - before.line);
    return this.#window.fill(x, cell, probe);
  }

  #endRow(probe: Probe): number {
    if (!probe.closing()) return STOPPED;
    const { line, column } = this.#lines.at;
    const lineIfNoBlank = column > 1 ? line + 1 : line;
    if (probe.line > lineIfNoBlank) this.#doubts.noteBlankAbove(probe.line);
    this.#lines.endRow(probe.mark());
    this.#table.push(this.#window.row(this.#table.width), this.#lines.at);
    return 0;
  }
}

/** The parts of the reader that a layout's parser works with. */
export interface Reading {
  readonly lines: Lines;
  readonly table: Table;
  readonly doubts: Doubts;
  readonly scanner: Scanner;
}
