// What the page and its worker say to each other.

import type { Grid, Warning } from "cheese-melt";
import type { Comparison, GenerateOptions, GridKind } from "cheese-melt/bench";

export type Origin =
  { text: string } | { file: File; invert: boolean } | { kind: GridKind; options: GenerateOptions } | { grid: Grid };

/** A melted grid, with all that is needed to draw any hour of it. */
export interface Scene {
  grid: Grid;
  /** For each cell, cheese or air, the hour at whose end it is outside air. */
  outsideAt: Uint16Array;
  melted: Uint32Array;
  warnings: Warning[];
}

export interface Jobs {
  melt(origin: Origin, sides: 1 | 2): Promise<Scene>;
  compare(grid: Grid, sides: 1 | 2): Promise<Comparison>;
  format(scene: Scene, hour: number): Promise<Blob>;
}

export type Request = { [Name in keyof Jobs]: { name: Name; args: Parameters<Jobs[Name]> } }[keyof Jobs];

export interface Failure {
  message: string;
  line?: number;
  column?: number;
}

export type Reply = { activity: string; share?: number } | { result: unknown } | { failure: Failure };
