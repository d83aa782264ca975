import { badInput, type CheeseError, type Place, plural } from "../../base/errors.js";
import { checkLimits, checkSide } from "../../base/limits.js";
import type { Warning } from "../../base/types.js";
import type { RowSink } from "../../grid/sink.js";
import { cellOf, type Separator } from "./fields.js";
import { type Line, placeIn } from "./lines.js";
import { badCell } from "./refusals.js";

const MAX_WARNINGS = 100;

export interface Size {
  width: number;
  height: number;
}

/** The rows of a file so far. It holds them to the declared size, to each other and to the limits. */
export class Table {
  readonly warnings: Warning[] = [];
  size: Size | undefined;
  /** 0 until a size or a row gives it. */
  width = 0;
  rows = 0;
  /** 1 or 255, once a cell has shown which. */
  cheese = 0;
  /** Set where each row has a line of its own. */
  separator: Separator | undefined;
  /** An error whose blame depends on the length of the next row. */
  pending: ((next?: number) => CheeseError) | undefined;
  /** The error for a line that was passed over but looks like a damaged row, in case a row turns out to be missing. */
  suspect: CheeseError | undefined;
  #first: Place | undefined;

  constructor(readonly sink: RowSink) {}

  get full(): boolean {
    return this.rows === this.size?.height;
  }

  declare(size: Size, place: Place): void {
    if (size.width * size.height === 0) throw badInput("a grid needs at least one row and column", place);
    checkLimits(size.width, size.height, this.sink.limit, place);
    [this.size, this.width, this.#first] = [size, size.width, place];
    this.sink.open(size.width, size.height);
  }

  /** 0 or 1, for the value at `index` in a line. */
  cell(value: string, line: Line, index: number): number {
    const cell = cellOf(value);
    if (cell > 0) this.cheese ||= cell;
    if (cell !== 0 && cell !== this.cheese) throw badCell(value, placeIn(line, index), this.cheese);
    return Math.sign(cell);
  }

  /** Takes a row. `place` is where it ends, or ought to have. */
  push(cells: Uint8Array, place: Place): void {
    const { size, rows } = this;
    const count = cells.length;
    const { pending } = this;
    this.pending = undefined;
    if (pending) throw pending(count);
    if (this.full) throw badInput(`${plural(rows, "row")} declared, but here is another`, place);
    if (this.width === 0 && count > 0) {
      checkSide("width", count, place);
      [this.width, this.#first] = [count, place];
      this.sink.open(count, undefined);
    }
    if (count > 0 && count === this.width) {
      checkLimits(count, ++this.rows, this.sink.limit, place);
      this.sink.push(cells);
      return;
    }
    const maybeSwapped = rows === 0 && count === size?.height;
    this.pending = (next) => {
      const outvoted = !size && next === count;
      const [found, expected, at] = outvoted ? [this.width, count, this.#first] : [count, this.width, place];
      const swapped = maybeSwapped && (next === count || this.width === 1);
      const why = swapped
        ? "; rows and columns look swapped (rows come first)"
        : size && rows === 0
          ? ` by the size on line ${this.#first?.line}`
          : "";
      return badInput(`this row has ${plural(found, "cell")}, ${expected || "some"} expected${why}`, at);
    };
    if (size ? !maybeSwapped : rows !== 1) throw this.pending();
  }

  warn(message: string, line: number): void {
    if (this.warnings.length < MAX_WARNINGS) this.warnings.push({ message, line });
  }
}
