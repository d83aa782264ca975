// The grids that undo and redo move through.

import type { ImageOptions, Warning } from "cheese-melt";
import type { Failure, Origin } from "./messages.js";

const MOST_SOURCES = 200;
const MOST_BYTES = 128 * 2 ** 20;

export interface Source {
  name: string;
  /** Once the grid has been read, it is packed. */
  origin: Origin;
  /** The element for its messages. */
  noteId: string;
  warnings?: Warning[];
  /** Set while it may be an image, to be read again with other options. */
  picture?: { file: File; image: ImageOptions };
  /** Shared by a grid and the drawings on it, so that the view stays as it is between them. */
  family: object;
  /** Whether it is a drawing that has not been saved. */
  unsaved?: boolean;
  /** Whether it is there to be drawn on. */
  blank?: boolean;
  onFailure?(failure: Failure): void;
}

export class History {
  private sources: Source[] = [];
  private index = -1;
  /** The source last added, until the user moves away from it. */
  private added: Source | undefined;

  get current(): Source | undefined {
    return this.sources[this.index];
  }

  canMove(steps: number): boolean {
    return this.sources[this.index + steps] !== undefined;
  }

  move(steps: number): void {
    this.moveTo(this.sources[this.index + steps] ?? this.current);
  }

  moveTo(source: Source | undefined): void {
    this.index = this.sources.indexOf(source as Source);
    this.added = undefined;
  }

  /** What could be redone is kept until `confirm`, so that bad input loses nothing. */
  add(source: Source): void {
    this.sources.splice(++this.index, 0, source);
    this.added = source;
  }

  /** Drops the current source, which could not be read, for the one before it. */
  drop(): void {
    this.sources.splice(this.index--, 1);
    this.added = undefined;
  }

  /** The current source has been read. Drops what it replaces, and the oldest sources past the bounds. */
  confirm(): void {
    const { current } = this;
    if (current === this.added) this.sources.length = this.index + 1;
    let [count, bytes] = [0, 0];
    const fits = (source: Source): boolean => {
      if (!("packed" in source.origin)) return false;
      bytes += source.origin.packed.bits.length;
      return source === current || (++count < MOST_SOURCES && bytes <= MOST_BYTES);
    };
    this.sources = this.sources.reverse().filter(fits).reverse();
    this.moveTo(current);
  }
}
