// A melt that a program holds, and steps hour by hour.

import { CheeseError } from "../base/errors.js";
import { checkHour, checkNames, meltSettings } from "../base/options.js";
import { finish } from "../base/steps.js";
import type { GridLike, HeldMelt, StartOptions, View, ViewOptions, Warning } from "../base/types.js";
import { readGrid } from "../grid/grids.js";
import { Kernel } from "./kernel.js";
import { drawView } from "./view.js";

class Held implements HeldMelt {
  readonly width: number;
  readonly height: number;
  #kernel: Kernel | undefined;
  #hour = 0;
  #remaining: number;
  /** A copy of the kernel's counts, made when they are first asked for in an hour. */
  #melted = new Uint32Array(0);

  constructor(
    kernel: Kernel,
    readonly warnings: Warning[],
  ) {
    this.#kernel = kernel;
    this.width = kernel.width;
    this.height = kernel.height;
    this.#remaining = kernel.cheese;
  }

  get hour(): number {
    return this.#hour;
  }

  get remaining(): number {
    return this.#remaining;
  }

  get melted(): Uint32Array<ArrayBuffer> {
    if (this.#kernel && this.#melted.length !== this.#hour) this.#melted = this.#kernel.melted();
    return this.#melted;
  }

  advance(hours = 1): number {
    const kernel = this.#open();
    checkHour("hours", hours);
    const before = this.#remaining;
    finish(kernel.run(this.#hour + hours, true));
    this.#hour = kernel.hours;
    this.#remaining = kernel.cheese - kernel.cellsMelted;
    return before - this.#remaining;
  }

  view(options: ViewOptions = {}, into?: Uint8Array): View {
    return drawView(this.#open(), options, into);
  }

  close(): void {
    // The counts outlast the memory that holds them.
    this.#melted = this.melted;
    this.#kernel?.close();
    this.#kernel = undefined;
  }

  #open(): Kernel {
    if (!this.#kernel) throw new CheeseError("BAD_GRID", "this melt is closed. Call startMelt for another.");
    return this.#kernel;
  }
}

/** Holds the rows that `read` sends, flooded and at hour 0. `others` are the options that `read` takes. */
export function hold(options: StartOptions, others: readonly string[], read: (kernel: Kernel) => Warning[]): HeldMelt {
  checkNames(options, ["sides", ...others]);
  const { sides } = meltSettings(options, others);
  const kernel = new Kernel(undefined);
  try {
    const warnings = read(kernel);
    kernel.start(sides);
    finish(kernel.run(0, true));
    return new Held(kernel, warnings);
  } catch (error) {
    kernel.close();
    throw error;
  }
}

/** Starts a melt of a grid in memory, to be stepped and looked at. */
export function startMelt(grid: GridLike, options: Pick<StartOptions, "sides"> = {}): HeldMelt {
  return hold(options, [], (kernel) => {
    finish(readGrid(grid, kernel));
    return [];
  });
}
