import { CheeseError, type Place, show } from "./errors.js";

/** A full grid of this side takes 65,535 hours, the most that `times` can hold. */
export const MAX_SIDE = 65535;
export const MAX_HOURS = 65535;
/** The most that a PNG which is held whole may have. */
export const PNG_PIXELS = 2 ** 28;

/** The most cells that a grid may have, what sets that, and a sentence that gives the way round it. */
export interface CellLimit {
  cells: number;
  of: string;
  cure: string;
}

export const PER_CELL_OUTPUT = {
  cells: 2 ** 30,
  of: "an array of every cell",
  cure: "Give melt the file or computed rows instead.",
};
export const TIMES_LIMIT = { cells: 2 ** 30, of: "`times`", cure: "Use `overview` or `until` instead." };

export function checkSide(name: "width" | "height", side: number, place?: Place): void {
  if (side <= MAX_SIDE) return;
  throw new CheeseError(
    "TOO_LARGE",
    `a ${name} of ${side} is past the limit of ${MAX_SIDE}. Crop or scale the grid.`,
    place,
  );
}

export function checkCells(width: number, height: number, { cells, of, cure }: CellLimit, place?: Place): void {
  if (width * height <= cells) return;
  const most = cells > 2 ** 26 && Number.isInteger(Math.log2(cells)) ? `2^${Math.log2(cells)}` : cells;
  const message = `${width} × ${height} is too large for ${of}, which takes up to ${most} cells. ${cure}`;
  throw new CheeseError("TOO_LARGE", message, place);
}

export function checkLimits(width: number, height: number, limit?: CellLimit, place?: Place): void {
  checkSide("width", width, place);
  checkSide("height", height, place);
  if (limit) checkCells(width, height, limit, place);
}

/** Checks a size that a caller gave. */
export function checkSize(width: number, height: number, code: "BAD_GRID" | "BAD_OPTION" = "BAD_GRID"): void {
  if (!Number.isInteger(width) || !Number.isInteger(height) || width < 1 || height < 1) {
    throw new CheeseError(
      code,
      `width and height must be whole numbers from 1 up, not ${show(width)} and ${show(height)}`,
    );
  }
  checkLimits(width, height);
}

export function outOfMemory(): CheeseError {
  return new CheeseError("OUT_OF_MEMORY", "not enough memory for this grid");
}

export function allocate<T>(Type: new (length: number) => T, length: number): T {
  try {
    return new Type(length);
  } catch {
    throw outOfMemory();
  }
}
