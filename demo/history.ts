// What undo and redo move through. An entry holds all that decides an answer.

import type { ImageOptions } from "cheese-melt";
import type { Doubt, Failure, Origin, Sides } from "./messages.js";

const MOST_ENTRIES = 200;
const MOST_BYTES = 128 * 2 ** 20;

export interface Entry {
  name: string;
  /** Once the grid has been read, it is packed. */
  origin: Origin;
  sides: Sides;
  image: ImageOptions;
  /** The file, once it is known to be an image, to be read again with other options. */
  picture?: Blob;
  doubts?: Doubt[];
  /** Shared by a grid and all that is made from it, so that the view stays as it is between them. */
  family: object;
  /** Whether it is a drawing that has not been saved. */
  unsaved?: boolean;
  /** Whether it is there to be drawn on. */
  blank?: boolean;
  /** Only for pasted text, whose failure is shown beside it. */
  onFailure?(failure: Failure): void;
}

export class History {
  private entries: Entry[] = [];
  private index = -1;
  /** What could have been redone before each entry that is still being read, so that bad input loses nothing. */
  private readonly replaced = new Map<Entry, Entry[]>();

  get current(): Entry | undefined {
    return this.entries[this.index];
  }

  /** The current entry, or while that is being read, the nearest before it that has a grid. */
  get lastRead(): Entry | undefined {
    return this.entries.filter(({ origin }, i) => i <= this.index && "bits" in origin).at(-1);
  }

  /** Whether undo or redo can reach a drawing that has not been saved. */
  get hasUnsaved(): boolean {
    return this.entries.some(({ unsaved }) => unsaved);
  }

  /** Saving a drawing also settles the strokes that led to it, and the same grid under the other rule. */
  markSaved(saved: Entry): void {
    const at = this.entries.indexOf(saved);
    this.entries.forEach((entry, i) => {
      if (entry.origin === saved.origin || (i < at && entry.family === saved.family)) entry.unsaved = false;
    });
  }

  canMove(steps: number): boolean {
    return this.entries[this.index + steps] !== undefined;
  }

  move(steps: number): void {
    this.moveTo(this.entries[this.index + steps] ?? this.current);
  }

  /** An entry that has been replaced meanwhile is added again. */
  moveTo(entry: Entry | undefined): void {
    if (entry && !this.entries.includes(entry)) this.add(entry);
    this.index = this.entries.indexOf(entry as Entry);
  }

  /** Goes back to an entry. What the cancelled ones had replaced can be redone after them, so nothing is lost. */
  cancelTo(entry: Entry | undefined): void {
    this.entries = [...new Set([...this.entries, ...[...this.replaced.values()].flat()])];
    this.replaced.clear();
    this.moveTo(entry);
  }

  add(entry: Entry): void {
    this.replaced.set(entry, this.entries.splice(++this.index, Infinity, entry));
  }

  /** Drops the current entry, which could not be read, for the one before it. */
  drop(): void {
    const [entry] = this.entries.splice(this.index--, 1);
    if (!this.canMove(1)) this.entries.push(...(this.replaced.get(entry) ?? []));
  }

  /** The current entry has been read. Drops those that never were, and the oldest past the bounds. */
  confirm(): void {
    const { current } = this;
    this.replaced.clear();
    const counted = new Set<Origin>();
    let [count, bytes] = [0, 0];
    const fits = (entry: Entry): boolean => {
      const { origin } = entry;
      if (!("bits" in origin)) return false;
      if (!counted.has(origin)) bytes += origin.bits.length;
      counted.add(origin);
      return entry === current || (++count < MOST_ENTRIES && bytes <= MOST_BYTES);
    };
    this.entries = this.entries.reverse().filter(fits).reverse();
    this.moveTo(current);
  }
}
