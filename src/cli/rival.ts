import { statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Grid } from "../base/types.js";
import type { Rival } from "../bench/rival.js";
import { causeOf } from "./files.js";

/** The default export of a user's module. */
export async function loadRival(path: string): Promise<Rival<Grid>> {
  let rival: unknown;
  try {
    // For a missing file, the error of `import` would name this package's own files.
    if (statSync(path).isDirectory()) throw new Error("it is a directory");
    rival = (await import(pathToFileURL(path).href)).default;
  } catch (error) {
    throw new Error(`cannot load ${path}: ${causeOf(error)}`);
  }
  if (typeof rival === "function") return rival as Rival<Grid>;
  throw new Error(`${path} has no function to call. Give it a default export that takes a grid and returns the hours.`);
}
