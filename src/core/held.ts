// A melt that a program holds, and steps hour by hour.

import { CheeseError } from "../base/errors.js";
import { checkHour, checkNames, meltSettings } from "../base/options.js";
import { finish } from "../base/steps.js";
import type { GridLike, HeldMelt, Left, StartOptions, View, ViewOptions, Warning } from "../base/types.js";
import { readGrid } from "../grid/grids.js";
import { Kernel } from "./kernel.js";
import { drawView } from "./view.js";

/** The state is in a closure, since `#private` members throw behind a Proxy, such as Vue's `ref`. */
function heldMelt(started: Kernel, warnings: Warning[]): HeldMelt {
  let kernel: Kernel | undefined = started;
  let hour = 0;
  let remaining = kernel.cheese;
  /** A copy of the kernel's counts, made when they are first asked for in an hour. */
  let melted = new Uint32Array(0);

  function open(): Kernel {
    if (!kernel) throw new CheeseError("BAD_GRID", "this melt is closed. Call startMelt for another.");
    return kernel;
  }

  class Held implements HeldMelt {
    readonly warnings = warnings;
    readonly width = open().width;
    readonly height = open().height;

    get hour(): number {
      return hour;
    }

    get remaining(): number {
      return remaining;
    }

    get melted(): Uint32Array<ArrayBuffer> {
      if (kernel && melted.length !== hour) melted = kernel.melted();
      return melted;
    }

    advance(hours = 1): number {
      const [running, before] = [open(), remaining];
      checkHour("hours", hours);
      finish(running.run(hour + hours, true));
      hour = running.hours;
      remaining = running.cheese - running.cellsMelted;
      return before - remaining;
    }

    view(options: ViewOptions = {}, into?: Uint8Array): View {
      return drawView(open(), options, into);
    }

    left(): Left {
      return finish(open().left());
    }

    close(): void {
      // The counts outlast the memory that holds them.
      melted = this.melted;
      kernel?.close();
      kernel = undefined;
    }
  }
  return new Held();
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
    return heldMelt(kernel, warnings);
  } catch (error) {
    kernel.close();
    throw error;
  }
}

/** Starts a melt of a grid in memory, to be stepped and looked at. */
export function startMelt(grid: GridLike, options: Pick<StartOptions, "sides"> = {}): HeldMelt {
  return hold(options, [], (kernel) => finish(readGrid(grid, kernel)));
}
