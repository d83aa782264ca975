// A user's solver, as the bench command loads and runs it.

import { once } from "node:events";
import { closeSync, fstatSync, openSync, readFileSync, statSync } from "node:fs";
import { devNull } from "node:os";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Grid } from "../base/types.js";
import type { Rival } from "../bench/rival.js";
import { causeOf } from "./files.js";
import { complain } from "./output.js";

const CONTRACT =
  "A rival is a JavaScript module whose default export takes a grid and returns the hours, and does not read standard " +
  `input. For a whole program, see "Race your own solver" in cheese-melt's docs/recipes.md.`;
/** A path or a file's URL, and a line, as a stack gives them. */
const PLACE = /(?:^|at (?:async )?|\()((?:file:\/\/|\/|[A-Z]:\\).*?):(\d+)(?::\d|$)/gm;
const OWN_FILES = new URL("..", import.meta.url).href;

/** A user's code may throw anything. Where it has a stack, this adds the innermost place that is the user's. */
export function messageOf(error: unknown): string {
  const { message = error, stack } = Object(error);
  const place = [...String(stack).replace(String(message), "").matchAll(PLACE)].find(
    ([, file]) => !file.startsWith(OWN_FILES),
  );
  if (!place) return String(message);
  const [, file, line] = place;
  return `${String(message)} (${file.startsWith("file:") ? fileURLToPath(file) : file}:${line})`;
}

function sourceOf(path: string): string {
  try {
    // For a missing file, the error of `import` would name this package's own files.
    if (statSync(path).isDirectory()) throw new Error("it is a directory");
    return readFileSync(path, "utf8");
  } catch (error) {
    throw new Error(`cannot load ${path}: ${causeOf(error)}`);
  }
}

/** A module that reads standard input would wait in silence, so unless that has been redirected, it is made empty. */
function withdrawStdin(): void {
  const stats = fstatSync(0);
  if (stats.isFile() || stats.isFIFO()) return;
  closeSync(0);
  // A file takes the lowest descriptor that is free.
  openSync(devNull, "r");
}

async function loadRival(path: string): Promise<Rival<Grid>> {
  const noFunction = new Error(`${path} has no function to call. ${CONTRACT}`);
  // A judge's script exports nothing, and is better not run: with no input it may print, exit or never end.
  if (!sourceOf(path).includes("export")) throw noFunction;
  withdrawStdin();
  const { default: exported } = await import(pathToFileURL(path).href).catch((error) => {
    throw new Error(`cannot load ${path}: ${messageOf(error)}. ${CONTRACT}`);
  });
  // A module that was compiled to CommonJS has its default export one level down.
  const rival: unknown = exported?.default ?? exported;
  if (typeof rival !== "function") throw noFunction;
  return rival as Rival<Grid>;
}

/** Runs `race` with a module's default export. The rival can neither end the command in silence nor keep it open. */
export async function withRival(path: string, race: (rival: Rival<Grid>) => Promise<void>): Promise<void> {
  const stranded = once(process, "beforeExit").then(() => {
    throw new Error(`a promise in ${path} never settled. ${CONTRACT}`);
  });
  const onExit = (): void => {
    complain(`${messageOf(new Error(`${path} ended the process before the race was over`))}. ${CONTRACT}`);
    process.exitCode = 1;
  };
  process.on("exit", onExit);
  // On a closed pipe, it is the command that exits.
  process.stdout.once("error", () => process.off("exit", onExit));
  try {
    await Promise.race([loadRival(path).then(race), stranded]);
  } finally {
    process.off("exit", onExit);
    // This fires only if something else, such as the rival's threads, keeps the process alive.
    setTimeout(() => process.exit(), 200).unref();
  }
}
