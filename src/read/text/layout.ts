// What the heading of a text says about the rows below it.

import type { Place } from "../../base/errors.js";
import type { Line } from "./lines.js";
import type { Separator } from "./separators.js";

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** A size that the file gives, and where. */
export interface DeclaredSize extends Size {
  readonly place: Place;
}

/** What stands above the rows. */
export interface Heading {
  size?: DeclaredSize;
  /** A line that numbers the columns. */
  header?: { readonly place: Place; readonly columns: number };
  /** The lines that were passed over, except any above the size, which cannot be rows. */
  titles: Line[];
}

/** One row on each line. */
export interface LinesLayout extends Heading {
  readonly kind: "lines";
  readonly separator: Separator;
  /** Empty cells before the first row. */
  readonly indent: number;
  readonly firstRow: Place;
  /** Where each row starts with its number: the first number, and whether a heading leaves room for it. */
  readonly index: { readonly first: number; readonly vouched: boolean } | undefined;
}

/** Rows may also stand in a pair of brackets, or run on, so that only the size tells where one ends. */
export type Layout = LinesLayout | (Heading & ({ kind: "brackets"; pair: string } | { kind: "run-on" | "none" }));
