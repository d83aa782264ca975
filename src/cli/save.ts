// Writes a file whole or not at all, and never over the input.

import {
  accessSync,
  constants,
  createWriteStream,
  fstatSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { UsageError } from "./arguments.js";
import { causeOf, isStdin } from "./files.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

function cannotWrite(path: string, error: unknown): Error {
  return new Error(`cannot write ${path}: ${causeOf(error)}`);
}

/** Checks, before any work is done, that `path` can be written. Returns it with links followed. */
export function checkTarget(flag: string, path: string, ending: string, inputPath: string | undefined): string {
  if (path === "" || path === "-") throw new UsageError(`${flag} needs the name of a file`);
  try {
    const target = statSync(path, { throwIfNoEntry: false });
    if (target) {
      const input = isStdin(inputPath) ? fstatSync(0) : statSync(inputPath, { throwIfNoEntry: false });
      if (input?.dev === target.dev && input.ino === target.ino)
        throw new UsageError(`${flag} would overwrite the input, ${path}`);
      // `--heatmap grid.txt` is more likely a forgotten name than a wish to lose the grid.
      if (!target.isFile() || (target.size > 0 && !path.toLowerCase().endsWith(ending))) {
        throw new UsageError(`${flag} would overwrite ${path}, which is not a ${ending} file`);
      }
    }
    const real = target ? realpathSync(path) : resolve(realpathSync(dirname(path)), basename(path));
    accessSync(dirname(real), constants.W_OK);
    return real;
  } catch (error) {
    throw error instanceof UsageError ? error : cannotWrite(path, error);
  }
}

export async function saveWhole(path: string, chunks: Iterable<Uint8Array> | AsyncIterable<Uint8Array>): Promise<void> {
  const draft = join(dirname(path), `.${process.pid}.${basename(path).slice(-100)}`);
  const interrupt = (signal: NodeJS.Signals): void => {
    rmSync(draft, { force: true });
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.once(signal, interrupt);
  try {
    await pipeline(chunks, createWriteStream(draft, { fd: openSync(draft, "w") }));
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw cannotWrite(path, error);
  } finally {
    // A handler would hold a signal back during later work that never pauses.
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}
