// A user's solver, as the bench command loads and runs it.

import { once } from "node:events";
import { statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Grid } from "../base/types.js";
import type { Rival } from "../bench/rival.js";
import { causeOf } from "./files.js";

/** A user's code may throw anything. */
export function messageOf(error: unknown): string {
  return String(Object(error).message ?? error);
}

async function loadRival(path: string): Promise<Rival<Grid>> {
  try {
    // For a missing file, the error of `import` would name this package's own files.
    if (statSync(path).isDirectory()) throw new Error("it is a directory");
  } catch (error) {
    throw new Error(`cannot load ${path}: ${causeOf(error)}`);
  }
  const { default: exported } = await import(pathToFileURL(path).href).catch((error) => {
    throw new Error(`cannot load ${path}: ${messageOf(error)}`);
  });
  // A module that was compiled to CommonJS has its default export one level down.
  const rival: unknown = exported?.default ?? exported;
  if (typeof rival === "function") return rival as Rival<Grid>;
  throw new Error(`${path} has no function to call. Give it a default export that takes a grid and returns the hours.`);
}

/** Runs `race` with a module's default export. The rival can neither end the command in silence nor keep it open. */
export async function withRival(path: string, race: (rival: Rival<Grid>) => Promise<void>): Promise<void> {
  const stranded = once(process, "beforeExit").then(() => {
    throw new Error(`a promise in ${path} never settled. Have it resolve with the hours.`);
  });
  try {
    await Promise.race([loadRival(path).then(race), stranded]);
  } finally {
    // This fires only if something else, such as the rival's threads, keeps the process alive.
    setTimeout(() => process.exit(), 200).unref();
  }
}
