// Makes dist/ from what asc and tsc have left in build/. Loading dozens of small modules would cost a process
// more than a large melt, so they are joined into a few files. Only the standalone modules are minified.
import { chmodSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { relative } from "node:path";
import { build } from "rolldown";
import ts from "typescript";

const MODULES = "build/modules";
const LICENSES = "dist/licenses";
const manifest = JSON.parse(readFileSync("package.json", "utf8"));

writeFileSync(`${MODULES}/core/binary.js`, `export const base64 = "${readFileSync("build/kernel.wasm", "base64")}";\n`);
cpSync("build/kernel.wasm", "dist/kernel.wasm");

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
    transform: { define: { PACKAGE_VERSION: JSON.stringify(manifest.version) } },
    output: { dir: "dist", chunkFileNames, minifyInternalExports: false },
  });
}

/**
 * One module with no imports. The benchmark page reads the version from its banner.
 * @param {string} entry @param {string} file @param {string} others The code of others that it holds.
 */
function standalone(entry, file, others) {
  const postBanner = `/*! cheese-melt ${manifest.version} (MIT), with ${others}. See ${LICENSES}/ in the package. */`;
  return build({
    input: `${MODULES}/${entry}.js`,
    transform: { target: "es2022" },
    output: { file, minify: true, comments: false, postBanner },
  });
}

/** Copies the declarations of the entries, and those that the type checker reaches from them. */
function copyDeclarations() {
  const roots = Object.values(manifest.exports).flatMap(({ types }) => types?.replace("./dist", MODULES) ?? []);
  const program = ts.createProgram(roots, { module: ts.ModuleKind.NodeNext, noLib: true, types: [] });
  for (const file of program.getSourceFiles()) {
    if (!program.isSourceFileFromExternalLibrary(file))
      cpSync(file.fileName, `dist/${relative(MODULES, file.fileName)}`);
  }
}

copyDeclarations();
await join(["index", "core", "bench/index", "png/index", "workerd"], "shared/[name].js");
// The command has a process to itself. Among the entries, it would cut their code into many more files.
await join(["cli/main"], "cli/[name].js");

for (const { workerd, default: plain } of Object.values(manifest.exports)) {
  if (workerd) writeFileSync(workerd, `import "./workerd.js";\nexport * from "${plain.replace("/dist", "")}";\n`);
}

const LOADER = "@assemblyscript/loader (Apache-2.0)";
await standalone("index", "dist/standalone.js", LOADER);
await standalone("bench/standalone", "dist/standalone-bench.js", `${LOADER} and tinybench (MIT)`);

// The playground bundles every dependency, and takes this folder with it.
cpSync("LICENSE", `${LICENSES}/cheese-melt/LICENSE`);
for (const name of Object.keys(manifest.dependencies)) {
  // The loader's own package has no licence file. Its licence and NOTICE are those of AssemblyScript.
  const isLoader = name === "@assemblyscript/loader";
  for (const path of isLoader ? ["assemblyscript/LICENSE", "assemblyscript/NOTICE"] : [`${name}/LICENSE`])
    cpSync(`node_modules/${path}`, `${LICENSES}/${path}`);
}

chmodSync(manifest.bin["cheese-melt"], 0o755);
