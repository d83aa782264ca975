// A picture of a melt as it stands. Only the part of it that lies on the grid goes through the kernel.

import { allocate, checkCells } from "../base/limits.js";
import { checkInto, checkNames, checkOption } from "../base/options.js";
import type { View, ViewOptions } from "../base/types.js";
import type { Kernel } from "./kernel.js";

const VIEW_LIMIT = { cells: 2 ** 30, of: "a view", cure: "Give a smaller width and height, or a larger step." };

function checkCount(name: string, value: number | undefined): void {
  checkOption(
    value === undefined || (Number.isSafeInteger(value) && value >= 1),
    name,
    "a whole number from 1 up",
    value,
  );
}

/** How many of `start`, `start + step` and so on are below `end`. */
function countBelow(end: number, start: number, step: number): number {
  return Math.max(0, Math.ceil((end - start) / step));
}

export function drawView(kernel: Kernel, options: ViewOptions, into: Uint8Array | undefined): View {
  checkNames(options, ["x", "y", "width", "height", "step"]);
  const { x = 0, y = 0, step = 1 } = options;
  checkOption(Number.isSafeInteger(x), "x", "a whole number", x);
  checkOption(Number.isSafeInteger(y), "y", "a whole number", y);
  for (const name of ["width", "height", "step"] as const) checkCount(name, options[name]);
  const [toRightEdge, toBottomEdge] = [countBelow(kernel.width, x, step), countBelow(kernel.height, y, step)];
  const { width = toRightEdge, height = toBottomEdge } = options;
  checkCells(width, height, VIEW_LIMIT);
  checkInto(into, "Uint8Array", width * height);
  const states = (into?.fill(0) as View["states"] | undefined) ?? allocate(Uint8Array, width * height);

  const [left, right] = [countBelow(0, x, step), Math.min(width, toRightEdge)];
  const [top, bottom] = [countBelow(0, y, step), Math.min(height, toBottomEdge)];
  for (let j = top; j < bottom && left < right; j++) {
    kernel.sample(x + left * step, y + j * step, step, states.subarray(j * width + left, j * width + right));
  }
  return { width, height, states };
}
