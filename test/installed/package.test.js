// The package as users get it. These tests install from the registry, so they run apart from the rest.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { beforeAll, describe, expect, test } from "vitest";
import { COMMAND, ROOT, SAMPLE, scratchFolder } from "../support/command.js";

const scratch = scratchFolder();
const tool = (name) => join(ROOT, "node_modules/.bin", name);
const exec = (cwd, command, args, input) =>
  execFileSync(command, args, { cwd, input, encoding: "utf8", stdio: "pipe" });

let tarball;
beforeAll(() => {
  exec(ROOT, "npm", ["pack", "--pack-destination", scratch]);
  tarball = join(scratch, readdirSync(scratch)[0]);
});

function install(name, spec) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), "{}");
  exec(folder, "npm", ["install", "--no-audit", "--prefer-offline", spec]);
  return folder;
}

test("publint and attw pass", () => {
  expect(exec(ROOT, tool("publint"), ["--strict", tarball])).toMatch(/All good/);
  expect(exec(ROOT, tool("attw"), ["--profile", "esm-only", tarball])).toMatch(/cheese-melt\/bench/);
});

test("in the checkout, npx runs the command without building it again", () => {
  const builtAt = () => statSync(COMMAND).mtimeMs;
  const before = builtAt();
  expect(exec(ROOT, "npx", ["--cache", join(scratch, "cache"), "cheese-melt"], SAMPLE)).toBe("4\n");
  expect(builtAt()).toBe(before);
});

describe.each([
  ["the tarball", () => tarball],
  ["a git URL, at the last commit", () => `git+${pathToFileURL(ROOT)}`],
])("installed from %s", (name, spec) => {
  let folder;
  beforeAll(() => {
    folder = install(name.replace(/\W+/g, "-"), spec());
  }, 600_000);

  test.each([
    ["module", "await import"],
    ["commonjs", "require"],
  ])("it loads as %s", (type, load) => {
    const script = `const [{ melt }, { generateGrid }, { heatColor }] = [${load}("cheese-melt"), ${load}("cheese-melt/bench"), ${load}("cheese-melt/png")];
      console.log("%s %s", melt(generateGrid("solid", { width: 12, height: 12 })).hours, heatColor(0).length);`;
    expect(exec(folder, process.execPath, [`--input-type=${type}`, "--eval", script])).toBe("9 3\n");
  });

  test("it runs as a command", () => {
    expect(exec(folder, join(folder, "node_modules/.bin/cheese-melt"), [], SAMPLE)).toBe("4\n");
  });
});

describe("a project that uses it", () => {
  let folder;
  beforeAll(() => {
    folder = install("project", tarball);
    writeFileSync(join(folder, "index.html"), '<script type="module" src="./page.js"></script>');
  });

  const bundlers = [
    ["vite", ["build"], "dist/assets"],
    ["esbuild", ["page.js", "--bundle", "--minify", "--outdir=out"], "out"],
  ];
  // The guards are to catch a stray dependency, and the smallest that could come in adds several kB.
  const entries = [
    ["cheese-melt", 42_000, SAMPLE],
    ["cheese-melt/core", 18_000, SAMPLE.replaceAll(" ", "").trim().split("\n").slice(1)],
  ];
  test.each(entries.flatMap((entry) => bundlers.map((bundler) => [...entry.slice(0, 2), ...bundler, entry[2]])))(
    "melt from %s bundles to one working file within %i bytes, with %s unconfigured",
    (entry, most, bundler, args, outDir, source) => {
      writeFileSync(
        join(folder, "page.js"),
        `import { melt } from "${entry}"; console.log("%s", melt(${JSON.stringify(source)}).hours);`,
      );
      exec(folder, tool(bundler), args);
      const files = readdirSync(join(folder, outDir)).map((file) => readFileSync(join(folder, outDir, file)));
      expect(files).toHaveLength(1);
      expect(gzipSync(files[0]).length).toBeLessThanOrEqual(most);
      // Vite's preload shim asks the document whether it is needed.
      const page = `globalThis.document = { createElement: () => ({ relList: { supports: () => true } }) };${files[0]}`;
      expect(exec(folder, process.execPath, ["--input-type=module"], page)).toBe("4\n");
    },
  );

  test.each([
    ["standalone", 46_000],
    ["standalone-bench", 56_000],
  ])("the module %s imports nothing, and is within %i bytes", (name, most) => {
    const module = readFileSync(join(folder, `node_modules/cheese-melt/dist/${name}.js`), "utf8");
    expect(module).not.toMatch(/\bimport\s*["({*]/);
    expect(gzipSync(module).length).toBeLessThanOrEqual(most);
  });

  test("every entry has types under moduleResolution node10", () => {
    const imports = {
      "": "melt",
      "/core": "gridAt",
      "/standalone": "meltAsync",
      "/standalone-bench": "compareThroughput",
      "/bench": "generateGrid",
      "/png": "meltPng",
    };
    const lines = Object.entries(imports).map(([entry, name]) => `export { ${name} } from "cheese-melt${entry}";`);
    writeFileSync(join(folder, "old.ts"), lines.join("\n"));
    const flags = "--strict --noEmit --module esnext --moduleResolution node10 --ignoreDeprecations 6.0 old.ts";
    expect(exec(folder, tool("tsc"), flags.split(" "))).toBe("");
  });

  test.each(["node20", "nodenext"])("require type-checks under module %s", (module) => {
    writeFileSync(
      join(folder, "old.cts"),
      'import cheese = require("cheese-melt"); cheese.melt([[1]]).hours.toFixed();',
    );
    expect(exec(folder, tool("tsc"), ["--strict", "--noEmit", "--module", module, "old.cts"])).toBe("");
  });

  // Each entry has a run of its own, since the checker would borrow a missing name from any other that it had read.
  test.each(["", "/core", "/bench", "/png", "/standalone", "/standalone-bench"])(
    "a library can declare every function of cheese-melt%s, with all that it takes and gives",
    (path) => {
      const entry = `cheese-melt${path}`;
      const names = exec(folder, process.execPath, ["--print", `Object.keys(require("${entry}")).join()`]).trim();
      const exports = names
        .split(",")
        .map((name) => `export const ${name}Itself = ${name}, ${name}Parts = partsOf(${name});`);
      const lines = [`import { ${names} } from "${entry}";`, 'import { partsOf } from "./parts.mjs";', ...exports];
      writeFileSync(join(folder, "library.mts"), lines.join("\n"));
      copyFileSync(join(ROOT, "test/installed/parts.d.mts"), join(folder, "parts.d.mts"));
      const flags = "--strict --declaration --emitDeclarationOnly --skipDefaultLibCheck --module nodenext library.mts";
      expect(exec(folder, tool("tsc"), flags.split(" "))).toBe("");
      // A type that cannot be named is not always an error: the checker may give a path that users cannot import.
      expect(readFileSync(join(folder, "library.d.mts"), "utf8")).not.toMatch(/node_modules|dist\/|\bany\b/);
    },
  );
});
