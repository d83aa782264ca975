// What the page and its workers say to each other.

import type { Grid, GridFormat, ImageOptions, PackedGrid, Warning } from "cheese-melt";
import type { CompareOptions, Comparison, GenerateOptions, GridKind } from "cheese-melt/bench";

export type Sides = 1 | 2;

/** Where a grid comes from: a file or pasted text, the generator, or a grid that has been read or drawn. */
export type Origin = Blob | { kind: GridKind; options: GenerateOptions } | PackedGrid;

export interface Loaded {
  packed: PackedGrid;
  doubts: Warning[];
  /** The file, if it is an image, which other options would read as another grid. */
  picture?: Blob;
}

/** A melted grid, with all that is needed to draw any hour of it. */
export interface Scene {
  grid: Grid;
  /** For each cell, cheese or air, the hour at whose end it is outside air. */
  outsideAt: Uint16Array;
  melted: Uint32Array;
  /** What the board shows from afar, as `keys.ts` has it. */
  blockKeys: Uint32Array;
}

export interface Jobs {
  melt(origin: Origin, sides: Sides, image: ImageOptions): Promise<Loaded & { scene: Scene }>;
  compare(grid: Grid, options: CompareOptions): Promise<Comparison>;
  gridFile(scene: Scene, hour: number, format: GridFormat): Promise<Blob>;
  hoursFile(scene: Scene): Promise<Blob>;
  heatmapFile(scene: Scene): Promise<Blob>;
}

export type Request = { [Name in keyof Jobs]: { name: Name; args: Parameters<Jobs[Name]> } }[keyof Jobs];

export interface Failure {
  message: string;
  line?: number;
  column?: number;
}

export type Reply = { activity: string; share?: number } | { result: unknown } | { failure: Failure };
