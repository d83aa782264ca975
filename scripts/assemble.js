// Finishes dist/ after asc and tsc: the inlined kernel, the entries for workerd, and the standalone module.
import { chmodSync, copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";
import { encode } from "./encode.js";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));

const constants = Object.entries(encode(readFileSync("build/kernel.wasm")));
writeFileSync("dist/core/binary.js", constants.map(([name, text]) => `export const ${name} = "${text}";\n`).join(""));
copyFileSync("build/kernel.wasm", "dist/kernel.wasm");

for (const { workerd, default: plain } of Object.values(manifest.exports)) {
  if (workerd) writeFileSync(workerd, `import "./workerd.js";\nexport * from "${plain.replace("/dist", "")}";\n`);
}

buildSync({
  entryPoints: ["dist/index.js"],
  outfile: manifest.exports["./standalone"].default,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  banner: { js: `/*! cheese-melt ${manifest.version} (MIT), with @assemblyscript/loader (Apache-2.0) */` },
});
chmodSync(manifest.bin["cheese-melt"], 0o755);
