// Writes a file whole or not at all, and never over one that it should not replace.

import * as fs from "node:fs";
import { basename, dirname, isAbsolute, join, sep } from "node:path";
import { pipeline } from "node:stream/promises";
import { UsageError } from "./arguments.js";
import { descriptorOf, IF_THERE, isSameFile, leadsOut, realFolder } from "./descriptors.js";
import { causeOf, isStdin } from "./files.js";
import { type Chunks, type Standard, writeAll } from "./output.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

function cannotWrite(path: string, error: unknown): Error {
  return new Error(`cannot write ${path}: ${causeOf(error)}`);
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

/** Where to save: a file, with its links followed, or a device or a pipe, which is written to as it stands. */
export interface Target {
  path: string;
  isStream: boolean;
  fd?: number;
  /** Standard output or standard error, if the path is another name for one of them. */
  standard?: Standard;
  mayReplace: boolean;
}

function descriptorTarget(path: string, fd: number): Target {
  if (!leadsOut(fd)) throw new Error(`descriptor ${fd} was not opened for it. Add a redirect, such as ${fd}> FILE.`);
  const standard = [process.stdout, process.stderr].find((stream) => isSameFile(stream.fd, fd));
  // A socket cannot be opened again, and a file would be written from its start. A pipe is, so that its writes wait.
  return { path, isStream: true, fd: fs.fstatSync(fd).isFIFO() ? undefined : fd, standard, mayReplace: false };
}

/** Checks, before any work is done, that `path` can be written. */
export function checkTarget(
  flag: string,
  path: string,
  ending: string,
  inputPath: string | undefined,
  force = false,
): Target {
  if (path === "" || path === "-") throw new UsageError(`${flag} needs the name of a file`);
  try {
    const old = fs.statSync(path, IF_THERE);
    if (old?.isDirectory()) throw new UsageError(`${flag} would overwrite ${path}, which is a directory`);
    const input = isStdin(inputPath) ? 0 : inputPath;
    if (old?.isFile() && isSameFile(path, input)) throw new UsageError(`${flag} would overwrite the input, ${path}`);
    const fd = descriptorOf(path);
    if (fd !== undefined) return descriptorTarget(path, fd);
    if (old && !old.isFile()) return { path, isStream: true, mayReplace: false };
    const real = followLinks(path);
    fs.accessSync(dirname(real), fs.constants.W_OK);
    if (!old) return { path: real, isStream: false, mayReplace: force };

    // `--heatmap grid.txt` is more likely a forgotten name than a wish to lose the grid.
    if (old.size > 0 && !real.toLowerCase().endsWith(ending)) {
      throw new UsageError(`${flag} would overwrite ${real}, which is not a ${ending} file`);
    }
    if (!force)
      throw new UsageError(`${flag} would overwrite ${path}, which exists. Give another name, or add --force.`);
    // Renaming asks no leave of the file itself, and `access` refuses nothing to root.
    if ((old.mode & 0o222) === 0) throw new Error("it is read-only");
    fs.accessSync(real, fs.constants.W_OK);
    return { path: real, isStream: false, mayReplace: true };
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

export async function save({ path, isStream, fd, standard, mayReplace }: Target, chunks: Chunks): Promise<void> {
  try {
    if (standard) await writeAll(standard, chunks);
    else if (isStream)
      await pipeline(chunks, fs.createWriteStream(path, { flags: "a", fd, autoClose: fd === undefined }));
    else await saveWhole(path, mayReplace, chunks);
  } catch (error) {
    // The reader of standard output may stop early, as `head` does. Other files are still saved.
    if (standard === process.stdout && (error as NodeJS.ErrnoException).code === "EPIPE") return;
    throw cannotWrite(path, error);
  }
}

async function saveWhole(path: string, mayReplace: boolean, chunks: Chunks): Promise<void> {
  const draft = join(dirname(path), `.${crypto.randomUUID()}.tmp`);
  const interrupt = (signal: NodeJS.Signals): void => {
    fs.rmSync(draft, { force: true });
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.once(signal, interrupt);
  try {
    await pipeline(chunks, fs.createWriteStream(draft, { fd: openLike(draft, fs.statSync(path, IF_THERE)) }));
    if (!mayReplace && fs.existsSync(path)) throw new Error("it has been made meanwhile. Add --force to replace it.");
    fs.renameSync(draft, path);
  } finally {
    fs.rmSync(draft, { force: true });
    // A handler would hold a signal back during later work that never pauses.
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}
