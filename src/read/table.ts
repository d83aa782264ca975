import { badInput, CheeseError, type Place, plural } from "../errors.js";
import { checkCells, checkSide, MAX_SIDE } from "../limits.js";
import type { TextSink } from "../sink.js";
import type { Warning } from "../types.js";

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

  constructor(private readonly sink: TextSink) {}

  get full(): boolean {
    return this.rows === this.size?.height;
  }

  declare(size: Size, place: Place): void {
    if (size.width < 1 || size.height < 1) throw badInput("a grid needs at least one row and one column", place);
    checkSide("width", size.width, place);
    checkSide("height", size.height, place);
    checkCells(size.width, size.height, this.sink.limit, place);
    this.size = size;
    this.width = size.width;
    this.sink.open(size.width, size.height);
  }

  /** Checks that a row of `count` cells may come next. `place` is where it ends, or ought to have. */
  expectRow(count: number, place: Place): void {
    const { size, width } = this;
    if (this.full) throw badInput(`${plural(this.rows, "row")} declared, but here is another`, { ...place, column: 1 });
    if (width === 0 && count > MAX_SIDE) throw tooMany("cells in a row", place);
    if (count > 0 && (width === 0 || count === width)) return;
    if (count === 0 && width === 0) throw badInput("this row has no cells", place);
    const found = `this row has ${plural(count, "cell")}, ${width} expected`;
    if (this.rows > 0 || count !== size?.height) throw badInput(found, place);
    throw badInput(`${found}; rows and columns look swapped, since the size line gives rows first`, place);
  }

  push(cells: Uint8Array, line: number): void {
    if (this.width === 0) {
      this.width = cells.length;
      this.sink.open(cells.length, undefined);
    }
    this.sink.push(cells);
    this.count(line);
  }

  scan(text: Uint8Array, separator: number, line: number): boolean {
    if (!this.sink.scan(text, separator)) return false;
    this.count(line);
    return true;
  }

  warn(message: string, line?: number): void {
    this.warnings.push(line === undefined ? { message } : { message, line });
  }

  /** Checks that no row is missing, now that the grid has ended at `place`. */
  close(place: Place): void {
    if (this.size && !this.full)
      throw badInput(`${plural(this.size.height, "row")} declared, ${this.rows} found`, place);
    if (this.rows === 0) throw badInput("no grid found: expected rows of 0s and 1s", place);
  }

  private count(line: number): void {
    this.rows++;
    if (this.size) return;
    if (this.rows > MAX_SIDE) throw tooMany("rows", { line, column: 1 });
    checkCells(this.width, this.rows, this.sink.limit, { line, column: 1 });
  }
}

export function tooMany(what: string, place: Place): CheeseError {
  return new CheeseError("TOO_LARGE", `more than ${MAX_SIDE} ${what}, which is the limit`, place);
}
