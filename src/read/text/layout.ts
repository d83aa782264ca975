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

/** One row on each line. */
export interface LinesLayout {
  readonly kind: "lines";
  readonly separator: Separator;
  /** Empty cells before the first row. */
  readonly indent: number;
  readonly firstRow: Place;
  readonly header: Header | undefined;
  readonly index: Index | undefined;
}

/** A line that numbers the columns. */
export interface Header {
  readonly place: Place;
  readonly columns: number;
  /** Whether it could as well be a row with one wrong cell. */
  readonly doubtful: boolean;
}

/** A number before each row. */
export interface Index {
  readonly first: number;
  /** Whether a heading leaves room for it. */
  readonly vouched: boolean;
}

/** Each row in brackets or braces. */
export interface BracketsLayout {
  readonly kind: "brackets";
  readonly pair: "[]" | "{}";
}

/** In "run-on" text, only the size tells where a row ends. With "none", no row was found. */
export type Rows = (LinesLayout | BracketsLayout | { readonly kind: "run-on" | "none" }) & {
  readonly size: DeclaredSize | undefined;
};

/** `titles` are the lines above the rows that were passed over. Nothing above a size can be one of its rows. */
export type Layout = Rows & { readonly titles: Line[] };
