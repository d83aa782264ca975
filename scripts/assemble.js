// Finishes dist/ after asc and tsc: the inlined kernel, the entries for workerd, and the standalone module.
import { chmodSync, copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));

writeFileSync("dist/core/binary.js", `export const base64 = "${readFileSync("build/kernel.wasm", "base64")}";\n`);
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
