// Writes a file whole or not at all, and never over one that it should not replace.

import * as fs from "node:fs";
import { basename, dirname, isAbsolute, join, sep } from "node:path";
import { pipeline } from "node:stream/promises";
import { UsageError } from "./arguments.js";
import { causeOf, isStdin } from "./files.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const IF_THERE = { throwIfNoEntry: false };

function cannotWrite(path: string, error: unknown): Error {
  return new Error(`cannot write ${path}: ${causeOf(error)}`);
}

/** The native call takes `link/..` as the system does, but fails on some Windows RAM drives. */
function realFolder(path: string): string {
  try {
    return fs.realpathSync.native(path);
  } catch {
    // The plain call would also succeed for `missing/..`.
    fs.statSync(path);
    return fs.realpathSync(path);
  }
}

/** Inode numbers pass 2^53 on NTFS, so they are compared as bigints. */
function isInput(path: string, inputPath: string | undefined): boolean {
  const exact = { bigint: true } as const;
  const input = isStdin(inputPath) ? fs.fstatSync(0, exact) : fs.statSync(inputPath, { ...exact, ...IF_THERE });
  const { dev, ino } = fs.statSync(path, exact);
  return input?.dev === dev && input.ino === ino;
}

/** Where a write to `path` would land, though nothing may be there yet. Its links must not form a loop. */
function followLinks(path: string): string {
  if (path.endsWith("/") || path.endsWith(sep)) throw new Error("that is the name of a directory");
  const folder = realFolder(dirname(path));
  const real = join(folder, basename(path));
  if (!fs.lstatSync(real, IF_THERE)?.isSymbolicLink()) return real;
  const target = fs.readlinkSync(real);
  return followLinks(isAbsolute(target) ? target : folder + sep + target);
}

/** Checks, before any work is done, that `path` can be written. Returns it with links followed. */
export function checkTarget(flag: string, path: string, ending: string, inputPath: string | undefined): string {
  if (path === "" || path === "-") throw new UsageError(`${flag} needs the name of a file`);
  try {
    const old = fs.statSync(path, IF_THERE);
    if (old && !old.isFile()) throw new UsageError(`${flag} would overwrite ${path}, which is not a ${ending} file`);
    const real = followLinks(path);
    fs.accessSync(dirname(real), fs.constants.W_OK);
    if (!old) return real;

    if (isInput(path, inputPath)) throw new UsageError(`${flag} would overwrite the input, ${path}`);
    // `--heatmap grid.txt` is more likely a forgotten name than a wish to lose the grid.
    if (old.size > 0 && !real.toLowerCase().endsWith(ending)) {
      throw new UsageError(`${flag} would overwrite ${real}, which is not a ${ending} file`);
    }
    // Renaming asks no leave of the file itself, and `access` refuses nothing to root.
    if ((old.mode & 0o222) === 0) throw new Error("it is read-only");
    fs.accessSync(real, fs.constants.W_OK);
    return real;
  } catch (error) {
    throw error instanceof UsageError ? error : cannotWrite(path, error);
  }
}

/** Opens a new file with the mode of the one that it will replace and, where that is allowed, its owner. */
function openLike(draft: string, old: fs.Stats | undefined): number {
  const fd = fs.openSync(draft, "wx", old?.mode);
  if (!old) return fd;
  try {
    fs.fchmodSync(fd, old.mode);
    fs.fchownSync(fd, process.getuid?.() === 0 ? old.uid : -1, old.gid);
  } catch {
    // Some file systems have no modes, and a user cannot give a file to another's group.
  }
  return fd;
}

export async function saveWhole(path: string, chunks: Iterable<Uint8Array> | AsyncIterable<Uint8Array>): Promise<void> {
  const draft = join(dirname(path), `.${crypto.randomUUID()}.tmp`);
  const interrupt = (signal: NodeJS.Signals): void => {
    fs.rmSync(draft, { force: true });
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.once(signal, interrupt);
  try {
    await pipeline(chunks, fs.createWriteStream(draft, { fd: openLike(draft, fs.statSync(path, IF_THERE)) }));
    fs.renameSync(draft, path);
  } catch (error) {
    fs.rmSync(draft, { force: true });
    throw cannotWrite(path, error);
  } finally {
    // A handler would hold a signal back during later work that never pauses.
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}
