// Makes dist/ from what asc and tsc have left in build/. Loading dozens of small modules would cost a process
// more than a large melt, so they are joined into a few files. Only the standalone module is minified.
import { chmodSync, copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";
import { build } from "rolldown";

const MODULES = "build/modules";
const manifest = JSON.parse(readFileSync("package.json", "utf8"));

writeFileSync(`${MODULES}/core/binary.js`, `export const base64 = "${readFileSync("build/kernel.wasm", "base64")}";\n`);
copyFileSync("build/kernel.wasm", "dist/kernel.wasm");

/**
 * Entries that are joined together share their code, and so one kernel. esbuild would turn each top-level `const`
 * into a `var`, which V8 cannot fold into a hot loop.
 * @param {string[]} entries @param {string} chunkFileNames
 */
function join(entries, chunkFileNames) {
  return build({
    input: Object.fromEntries(entries.map((entry) => [entry, `${MODULES}/${entry}.js`])),
    external: [...Object.keys(manifest.dependencies), /^node:/, /\.wasm$/],
    makeAbsoluteExternalsRelative: false,
    output: { dir: "dist", chunkFileNames, minifyInternalExports: false },
  });
}

await join(["index", "core", "bench/index", "png/index", "workerd"], "shared/[name].js");
// The command has a process to itself. Among the entries, it would cut their code into many more files.
await join(["cli/main"], "cli/[name].js");

for (const { workerd, default: plain } of Object.values(manifest.exports)) {
  if (workerd) writeFileSync(workerd, `import "./workerd.js";\nexport * from "${plain.replace("/dist", "")}";\n`);
}

buildSync({
  entryPoints: [`${MODULES}/index.js`],
  outfile: manifest.exports["./standalone"].default,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  banner: { js: `/*! cheese-melt ${manifest.version} (MIT), with @assemblyscript/loader (Apache-2.0) */` },
});
chmodSync(manifest.bin["cheese-melt"], 0o755);
