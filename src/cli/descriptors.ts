// Names such as /dev/stdout and /dev/fd/3, which stand for something that is already open.

import * as fs from "node:fs";
import { dirname, resolve } from "node:path";

export const IF_THERE = { throwIfNoEntry: false };

/** The native call takes `link/..` as the system does, but fails on some Windows RAM drives. */
export function realFolder(path: string): string {
  try {
    return fs.realpathSync.native(path);
  } catch {
    // The plain call would also succeed for `missing/..`.
    fs.statSync(path);
    return fs.realpathSync(path);
  }
}

/** The descriptor that a path names, itself or through links. */
export function descriptorOf(path: string): number | undefined {
  const [, fd] = /^\/(?:dev|proc\/self)\/fd\/(\d+)$/.exec(resolve(path)) ?? [];
  if (fd) return Number(fd);
  const isLink = fs.lstatSync(path, IF_THERE)?.isSymbolicLink();
  return isLink ? descriptorOf(resolve(realFolder(dirname(path)), fs.readlinkSync(path))) : undefined;
}

/** Inode numbers pass 2^53 on NTFS, so they are compared as bigints. */
export function isSameFile(...files: [string | number, string | number]): boolean {
  const exact = { bigint: true } as const;
  const [a, b] = files.map((file) =>
    typeof file === "number" ? fs.fstatSync(file, exact) : fs.statSync(file, { ...exact, ...IF_THERE }),
  );
  return a !== undefined && a.dev === b?.dev && a.ino === b.ino;
}

/**
 * Whether what is written to a descriptor leaves this process. Node takes the free numbers for itself: for event
 * queues, which are no kind of file, for a file that it only reads, and for pipes of which it holds the reading end too.
 */
export function leadsOut(fd: number): boolean {
  const own = `/dev/fd/${fd}`;
  const stats = fs.statSync(own, IF_THERE);
  if (!stats || (stats.mode & fs.constants.S_IFMT) === 0) return false;
  const ends = stats.isFIFO() ? fs.readdirSync("/dev/fd").map((name) => `/dev/fd/${name}`) : [own];
  return !ends.some((path) => isSameFile(path, fd) && (fs.lstatSync(path).mode & fs.constants.S_IWUSR) === 0);
}
