// Finishes dist/ after asc and tsc: the inlined kernel, the entries for workerd, and the standalone module.
import { chmodSync, copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));

// The format is described in src/core/binary.d.ts.
const characters = Array.from(readFileSync("build/kernel.wasm"), (byte) => {
  const value = (byte + 3) % 256;
  return ["", "|", "}"][Math.floor(value / 88)] + String.fromCharCode(35 + (value % 88));
});
writeFileSync("dist/core/binary.js", `export const encoded = ${JSON.stringify(characters.join(""))};\n`);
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
