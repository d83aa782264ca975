import { CheeseError } from "../base/errors.js";
import { allocate, checkSize } from "../base/limits.js";
import { checkOption } from "../base/options.js";
import type { Grid } from "../base/types.js";
import { isList } from "./grids.js";

interface Timed {
  width: number;
  height: number;
  times: Uint16Array;
}

export function checkTimes(result: Timed, caller: string): void {
  if (!isList(result?.times) || result.times.length !== result.width * result.height) {
    throw new CheeseError("BAD_GRID", `${caller} needs the result of melting with { times: true }`);
  }
  checkSize(result.width, result.height);
}

/** The cheese that is left after `hour`: 0 is the start, and past the end there is none. */
export function gridAt(result: Timed, hour: number): Grid {
  checkTimes(result, "gridAt");
  checkOption(hour >= 0 && Math.floor(hour) === hour, "hour", "a whole number from 0 up", hour);
  const { width, height, times } = result;
  const data = allocate(Uint8Array, times.length);
  for (let i = 0; i < data.length; i++) data[i] = +(times[i] > hour);
  return { width, height, data };
}
