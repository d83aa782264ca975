// The package as users get it. These tests install from the registry, so they run apart from the rest.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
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
    ["cheese-melt", 32_000, SAMPLE],
    ["cheese-melt/core", 15_000, SAMPLE.replaceAll(" ", "").trim().split("\n").slice(1)],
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
    ["standalone", 38_000],
    ["standalone-bench", 48_000],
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

  test("type-checks under strict, where times is present only if asked for", () => {
    const source = `import { fillHoles, gridAt, melt, meltAsync, startMelt, type Grid, type MeltResult } from "cheese-melt";
      import { compareThroughput, generateGrid, meltBaseline } from "cheese-melt/bench";
      const grid: Grid = gridAt(melt([[true]], { times: true }), 0);
      const buffer: ArrayBuffer = meltBaseline(grid, { times: true }).times.buffer;
      await Promise.all([meltAsync(new Blob([buffer])), meltAsync(new Blob([]).stream())]);
      gridAt(melt(melt(grid, { until: 1 }).left, { overview: true }).overview, 0);
      for (const solve of [melt, meltBaseline]) solve(grid, { times: true }).times.length;
      const both = await meltAsync(grid, { times: true, overview: true });
      both.times.length + both.overview.hours;
      // @ts-expect-error
      melt(grid, { times: true }).left.width;
      // @ts-expect-error
      melt(grid).times.length;
      const unset = { sides: undefined, times: undefined, until: undefined, threshold: undefined, mask: undefined };
      melt(grid, unset).hours + (await meltAsync(grid, { ...unset, signal: undefined, onProgress: undefined })).hours;
      await compareThroughput(generateGrid("noise", { width: 9, height: 9, seed: undefined }), { time: undefined });
      startMelt(startMelt(fillHoles({ width: 1, height: 1, channels: 3, data: new Uint8Array(3) }, { alpha: true })).left());
      (await compareThroughput([[1]], { rival: async (rows) => ({ hours: rows[0][0] }) })).rival.speedup.toFixed();
      (await compareThroughput(grid, { rival: ({ data }) => data.byteLength })).rival.medianMs.toFixed();
      const plain: (grid: Grid) => MeltResult = melt;
      const last: ReturnType<typeof meltAsync> = Promise.resolve(plain(grid));
      const options: Parameters<typeof melt>[1] = { sides: 1 };`;
    writeFileSync(join(folder, "types.mts"), source);
    const flags = "--strict --exactOptionalPropertyTypes --noEmit --module nodenext --target es2022 types.mts";
    expect(exec(folder, tool("tsc"), flags.split(" "))).toBe("");
  });
});
