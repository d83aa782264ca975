import { badInput, type CheeseError, type Place, plural } from "../../base/errors.js";
import { checkLimits, checkSide, MAX_SIDE } from "../../base/limits.js";
import type { RowSink } from "../../grid/sink.js";
import type { DeclaredSize } from "./layout.js";
import { type Line, placeIn } from "./lines.js";
import { badCell, foreignRows } from "./refusals.js";
import type { Word } from "./words.js";

/** The rows of a file so far. It holds them to the declared size, to each other and to the limits. */
export class Table {
  /** This is 0 until a size or a row gives it. */
  width = 0;
  rows = 0;
  #mostRows = 0;
  #cheese: number;
  /** The row that is being read, with room for the surplus cells that show a row to be too wide. */
  readonly #cells = new Uint8Array(MAX_SIDE + 2);
  #count = 0;
  /** Where the width was given: by the size, or by the first row. */
  #widthFrom: Place | undefined;
  /** A row of the wrong length. It is certain to be refused, but its message depends on the length of the next. */
  #misfit: { count: number; place: Place } | undefined;

  /** `cheese` is how the format writes it, or 0 where the file may choose between 1 and 255. */
  constructor(
    readonly sink: RowSink,
    readonly size: DeclaredSize | undefined,
    cheese = 0,
  ) {
    this.#cheese = cheese;
    if (size) {
      checkLimits(size.width, size.height, sink.limit, size.place);
      this.#open(size.width, size.place);
    }
  }

  get full(): boolean {
    return this.rows === this.size?.height;
  }

  /** Whether another row of the right length would be taken without an error. */
  get hasRoom(): boolean {
    return this.rows < this.#mostRows && !this.#misfit;
  }

  /** Whether a word is air, or cheese as this file has written it. */
  accepts({ cell }: Word): boolean {
    return cell === 0 || cell === this.#cheese;
  }

  /** Adds the word at `index` in a line to the row that is being read. Returns how many cells that row now has. */
  addCell(word: Word, line: Line, index: number): number {
    if (this.#cheese === 0 && word.cell > 0) this.#cheese = word.cell;
    // Once a row has been read, the form is known, and the cell is to blame.
    if (!this.accepts(word))
      throw (this.rows === 0 && foreignRows(line)) || badCell(word.value, placeIn(line, index), this.#cheese);
    this.#cells[this.#count] = word.cell & 1;
    return ++this.#count;
  }

  /** Takes a whole row from the matcher's window. It is copied, since the sink may overwrite the window. */
  copyRow(window: Uint8Array, place: Place): void {
    this.#cells.set(window.subarray(0, this.width));
    this.#count = this.width;
    this.endRow(place);
  }

  /** Takes the cells that were added as a row. `place` is where it ends, or ought to have. */
  endRow(place: Place): void {
    const count = this.#count;
    this.#count = 0;
    this.refuseMisfit(count);
    if (this.full) throw this.surplusRow(place);
    if (this.width === 0 && count > 0) {
      checkSide("width", count, place);
      this.#open(count, place);
    }
    if (count > 0 && count === this.width) {
      checkLimits(count, ++this.rows, this.sink.limit, place);
      this.sink.push(this.#cells.subarray(0, count));
      return;
    }
    this.#misfit = { count, place };
    const nextRowTells = this.size ? this.#looksSwapped(count) : this.rows === 1;
    if (!nextRowTells) this.refuseMisfit();
  }

  surplusRow(place: Place): CheeseError {
    return badInput(
      `${plural(this.rows, "row")} declared, but here is another. Remove it, or correct the size.`,
      place,
    );
  }

  /** Throws if a row had the wrong length. `next` is the length of the row after it, if there is one. */
  refuseMisfit(next?: number): void {
    if (!this.#misfit) return;
    const { count, place } = this.#misfit;
    this.#misfit = undefined;
    // Two rows that agree outvote the first.
    if (!this.size && next === count) throw wrongLength(this.width, count, this.#widthFrom);
    if (this.#looksSwapped(count) && (next === count || this.width === 1)) {
      const lengths = `this row has ${plural(count, "cell")}, ${this.width} expected`;
      throw badInput(`${lengths}, so rows and columns look swapped. Give the number of rows first.`, place);
    }
    const bySize = this.size && this.rows === 0 ? ` by the size on line ${this.size.place.line}` : "";
    throw wrongLength(count, this.width, place, bySize);
  }

  #looksSwapped(count: number): boolean {
    return this.rows === 0 && count === this.size?.height;
  }

  #open(width: number, place: Place): void {
    this.width = width;
    this.#widthFrom = place;
    const mostCells = this.sink.limit?.cells ?? Infinity;
    this.#mostRows = this.size?.height ?? Math.min(MAX_SIDE, Math.floor(mostCells / width));
    this.sink.open(width, this.size?.height);
  }
}

function wrongLength(found: number, expected: number, place: Place | undefined, by = ""): CheeseError {
  const lengths = `this row has ${plural(found, "cell")}, ${expected || "some"} expected${by}`;
  return badInput(`${lengths}. Give every row the same number of cells.`, place);
}
