// What undo and redo move through. An entry holds all that decides an answer.

import type { ImageOptions, PackedGrid, Warning } from "cheese-melt";
import type { Failure, Origin, Sides } from "./messages.js";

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
  doubts?: Warning[];
  /** Shared by a grid and all that is made from it, so that the view stays as it is between them. */
  family: object;
  /** Whether it is a drawing that has not been saved. */
  unsaved?: boolean;
  /** Whether it is there to be drawn on. */
  blank?: boolean;
  /** Only for pasted text, whose failure is shown beside it. */
  onFailure?(failure: Failure): void;
}

export function isRead(entry: Entry | undefined): entry is Entry & { origin: PackedGrid } {
  return entry !== undefined && "bits" in entry.origin;
}

/** The room that the entries' grids take. One that is there under both rules takes it once. */
function bytesOf(entries: Entry[]): number {
  const grids = new Set(entries.filter(isRead).map(({ origin }) => origin));
  return [...grids].reduce((sum, { bits }) => sum + bits.length, 0);
}

/** Holds only entries that have been read. */
export class History {
  readonly entries: Entry[] = [];
  current: Entry | undefined;

  /** The entry that is so many steps from the current one. */
  at(steps: number): Entry | undefined {
    return this.entries[this.index + steps];
  }

  /** Puts entries in place of all that could be redone, and moves to the last of them. */
  insert(added: Entry[]): void {
    if (added.length === 0) return;
    this.entries.splice(this.index + 1, Infinity, ...added);
    this.current = added.at(-1);
  }

  /** Moves to an entry. If others have taken its place, it goes back in, after `previous`. */
  returnTo(entry: Entry, previous: Entry | undefined): void {
    if (!this.entries.includes(entry)) this.entries.splice(this.entries.indexOf(previous as Entry) + 1, 0, entry);
    this.current = entry;
  }

  /** Forgets the oldest entries past the bounds, but never an unsaved drawing's newest. */
  prune(): void {
    const { entries } = this;
    const newestUnsaved = new Map(entries.filter(({ unsaved }) => unsaved).map((entry) => [entry.family, entry]));
    for (const entry of entries.slice(0, -1)) {
      if (entries.length <= MOST_ENTRIES && bytesOf(entries) <= MOST_BYTES) return;
      if (entry !== newestUnsaved.get(entry.family)) entries.splice(entries.indexOf(entry), 1);
    }
  }

  private get index(): number {
    return this.entries.indexOf(this.current as Entry);
  }
}
