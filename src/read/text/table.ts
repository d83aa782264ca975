import { badInput, type Place, plural } from "../../base/errors.js";
import { checkLimits, checkSide } from "../../base/limits.js";
import type { Warning } from "../../base/types.js";
import type { FileSink } from "../../grid/sink.js";
import type { Separator, Size } from "./fields.js";

/** The rows of a file so far. It holds them to the declared size, to each other and to the limits. */
export class Table {
  readonly warnings: Warning[] = [];
  size: Size | undefined;
  /** 0 until a size or a row gives it. */
  width = 0;
  rows = 0;
  /** Set where each row has a line of its own. */
  separator: Separator | undefined;
  readonly #sink: FileSink;

  constructor(sink: FileSink) {
    this.#sink = sink;
  }

  get full(): boolean {
    return this.rows === this.size?.height;
  }

  declare(size: Size, place: Place): void {
    if (size.width * size.height === 0) throw badInput("a grid needs at least one row and column", place);
    checkLimits(size.width, size.height, this.#sink.limit, place);
    this.size = size;
    this.width = size.width;
    this.#sink.open(size.width, size.height);
  }

  /** Checks that a row of `count` cells may come next. `place` is where it ends, or ought to have. */
  expectRow(count: number, place: Place): void {
    const { size, width, rows } = this;
    if (this.full) throw badInput(`${plural(rows, "row")} declared, but here is another`, place);
    if (width === 0) checkSide("width", count, place);
    if (width === 0 ? count > 0 : count === width) return;
    const hint = rows === 0 && count === size?.height ? "; rows and columns look swapped (rows come first)" : "";
    throw badInput(`this row has ${plural(count, "cell")}, ${width || "some"} expected${hint}`, place);
  }

  push(cells: Uint8Array, line: number): void {
    if (this.width === 0) {
      this.width = cells.length;
      this.#sink.open(cells.length, undefined);
    }
    this.#sink.push(cells);
    this.#count(line);
  }

  scan(text: Uint8Array, separator: number, line: number): boolean {
    const clean = this.#sink.scan(text, separator);
    if (clean) this.#count(line);
    return clean;
  }

  warn(message: string, line: number): void {
    this.warnings.push({ message, line });
  }

  /** Checks that no row is missing, now that the grid has ended at `place`. */
  close(place: Place): void {
    if (this.size && !this.full)
      throw badInput(`${plural(this.size.height, "row")} declared, ${this.rows} found`, place);
    if (this.rows === 0) throw badInput("no grid found: expected rows of 0s and 1s", place);
  }

  #count(line: number): void {
    checkLimits(this.width, ++this.rows, this.#sink.limit, { line, column: 1 });
  }
}
