// The order of the folders is the table in docs/contributing.md, and is read from there. Biome refuses circles.
import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join, posix } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { ROOT } from "../support/command.js";

const read = (path) => readFileSync(join(ROOT, path), "utf8");

const [table] = /^\| Folder \|.*(\n\|.*)+/m.exec(read("docs/contributing.md"));
const ORDER = table.match(/^\|[^|]*/gm).flatMap((cell) => cell.match(/(?<=`)[\w/*.]+(?=`)/g) ?? []);

/** The place of a file's folder in the table, or -1. */
function rankOf(path) {
  return /^src\/[^/]+$/.test(path) ? ORDER.indexOf("src/*.ts") : ORDER.findIndex((folder) => path.startsWith(folder));
}

/** What is wrong with an import in a file, if anything is. */
function faultOf(file, specifier) {
  const inSource = file.startsWith("src/");
  if (!specifier.startsWith(".")) {
    if (inSource && /^cheese-melt(\/|$)/.test(specifier)) return "points up";
    const needsNode = specifier.startsWith("node:") || isBuiltin(specifier);
    return needsNode && inSource && !file.startsWith("src/cli/") ? "needs Node" : undefined;
  }
  const target = posix.join(posix.dirname(file), specifier);
  if (inSource && !target.startsWith("src/")) return "leaves src/";
  if (file.startsWith("demo/") && /^(src|dist)\//.test(target)) return "is not the public API";
  return rankOf(target) >= 0 && rankOf(target) < rankOf(file) ? "points up" : undefined;
}

function faultsIn(file, text) {
  if (rankOf(file) < 0) return [`${file} is in a folder that the table lacks`];
  return ts.preProcessFile(text, true, true).importedFiles.flatMap(({ fileName }) => {
    const fault = faultOf(file, fileName);
    return fault ? [`${file} imports ${fileName}, which ${fault}`] : [];
  });
}

test.each(["demo", "bench", "src"])("imports in %s/ point down the table in docs/contributing.md", (folder) => {
  const files = readdirSync(join(ROOT, folder), { recursive: true })
    .map((name) => `${folder}/${name.replaceAll("\\", "/")}`)
    .filter((path) => /\.[cm]?[jt]s$/.test(path) && !path.includes("/node_modules/"));
  expect(files).not.toEqual([]);
  expect(files.flatMap((file) => faultsIn(file, read(file)))).toEqual([]);
});
