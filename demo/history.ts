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

  /** Puts entries after the current one, and moves to the last of them. */
  insert(added: Entry[]): void {
    this.entries.splice(this.index + 1, 0, ...added);
    this.current = added.at(-1) ?? this.current;
  }

  /** Forgets what could be redone, and the oldest entries past the bounds, but never an unsaved drawing's newest. */
  prune(): void {
    const { entries } = this;
    entries.length = this.index + 1;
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
