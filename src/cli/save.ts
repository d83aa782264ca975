// Writes a picture whole or not at all, and never over the input.

import { accessSync, constants, fstatSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { UsageError } from "./arguments.js";
import { causeOf, isStdin } from "./files.js";

function cannotWrite(path: string, error: unknown): Error {
  return new Error(`cannot write ${path}: ${causeOf(error)}`);
}

/** Checks, before any work is done, that `path` can be written. Returns it with links followed. */
export function checkTarget(path: string, inputPath: string | undefined): string {
  if (path === "" || path === "-") throw new UsageError("--heatmap needs the name of a file");
  try {
    const target = statSync(path, { throwIfNoEntry: false });
    if (target) {
      const input = isStdin(inputPath) ? fstatSync(0) : statSync(inputPath, { throwIfNoEntry: false });
      if (input?.dev === target.dev && input.ino === target.ino)
        throw new UsageError(`--heatmap would overwrite the input, ${path}`);
      // `--heatmap grid.txt` is more likely a forgotten name than a wish to lose the grid.
      if (!target.isFile() || (target.size > 0 && !/\.png$/i.test(path))) {
        throw new UsageError(`--heatmap would overwrite ${path}, which is not a .png file`);
      }
    }
    const real = target ? realpathSync(path) : path;
    accessSync(dirname(real), constants.W_OK);
    return real;
  } catch (error) {
    throw error instanceof UsageError ? error : cannotWrite(path, error);
  }
}

export function saveWhole(path: string, bytes: Uint8Array): void {
  const draft = join(dirname(path), `.${process.pid}.${basename(path).slice(-100)}`);
  // A handler runs only between tasks, so it holds a signal back until the draft is gone.
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.kill(process.pid, signal));
  try {
    writeFileSync(draft, bytes);
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw cannotWrite(path, error);
  }
}
