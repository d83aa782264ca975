// A melt that a program holds, and steps hour by hour.

import { CheeseError } from "../base/errors.js";
import { checkHour, checkNames, meltSettings } from "../base/options.js";
import { finish, type Steps } from "../base/steps.js";
import type { GridLike, HeldMelt, Left, RuleOptions, View, ViewOptions, Warning } from "../base/types.js";
import { readGrid } from "../grid/grids.js";
import { Kernel } from "./kernel.js";
import { drawView } from "./view.js";

interface State {
  kernel: Kernel | undefined;
  hour: number;
  remaining: number;
  /** A copy of the kernel's counts, made when they are first asked for in an hour. */
  melted: Uint32Array<ArrayBuffer>;
}

const STATE = /* @__PURE__ */ Symbol("state");

function kernelOf({ kernel }: State): Kernel {
  if (!kernel) throw new CheeseError("BAD_GRID", "this melt is closed. Call startMelt for another.");
  return kernel;
}

class Held implements HeldMelt {
  readonly width: number;
  readonly height: number;
  /** Behind a Proxy, such as Vue's `ref`, `#private` members throw and objects are wrapped. A function is left alone. */
  declare readonly [STATE]: () => State;

  constructor(
    kernel: Kernel,
    readonly warnings: Warning[],
  ) {
    this.width = kernel.width;
    this.height = kernel.height;
    const state: State = { kernel, hour: 0, remaining: kernel.cheese, melted: new Uint32Array(0) };
    Object.defineProperty(this, STATE, { value: () => state, configurable: true });
  }

  get hour(): number {
    return this[STATE]().hour;
  }

  get remaining(): number {
    return this[STATE]().remaining;
  }

  get melted(): Uint32Array<ArrayBuffer> {
    const state = this[STATE]();
    if (state.kernel && state.melted.length !== state.hour) state.melted = state.kernel.melted();
    return state.melted;
  }

  advance(hours = 1): number {
    const state = this[STATE]();
    const [kernel, before] = [kernelOf(state), state.remaining];
    checkHour("hours", hours);
    finish(kernel.run(state.hour + hours, true));
    state.hour = kernel.hours;
    state.remaining = kernel.cheese - kernel.cellsMelted;
    return before - state.remaining;
  }

  view(options: ViewOptions = {}, into?: Uint8Array): View {
    return drawView(kernelOf(this[STATE]()), options, into);
  }

  left(): Left {
    return finish(kernelOf(this[STATE]()).left());
  }

  close(): void {
    const state = this[STATE]();
    // The counts outlast the memory that holds them.
    state.melted = this.melted;
    state.kernel?.close();
    state.kernel = undefined;
  }
}

/** Holds the rows that `read` sends, flooded and at hour 0. `others` are the options that `read` takes. */
export function hold(
  options: RuleOptions,
  others: readonly string[],
  read: (kernel: Kernel) => Steps<Warning[]>,
): HeldMelt {
  checkNames(options, ["sides", "maxCells", ...others]);
  const { sides, limit } = meltSettings(options, others);
  const kernel = new Kernel(limit);
  try {
    const warnings = finish(read(kernel));
    kernel.start(sides);
    finish(kernel.run(0, true));
    return new Held(kernel, warnings);
  } catch (error) {
    kernel.close();
    throw error;
  }
}

/**
 * Starts a melt of a grid in memory, to be stepped hour by hour and looked at.
 * @throws `CheeseError` if the grid is malformed or too large, or an option is wrong.
 * @example
 * const cheese = startMelt(["111", "101", "111"]);
 * console.log(cheese.advance(), cheese.remaining); // 4 4
 * cheese.close();
 */
export function startMelt(grid: GridLike, options: RuleOptions = {}): HeldMelt {
  return hold(options, [], (kernel) => readGrid(grid, kernel));
}
