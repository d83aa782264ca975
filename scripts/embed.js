// Puts the compiled kernel beside the compiled wrapper: inlined, and as a file for workerd.
import { chmodSync, copyFileSync, readFileSync, writeFileSync } from "node:fs";

const hex = readFileSync("build/kernel.wasm").toString("hex");
writeFileSync("dist/binary.js", `export const hex = "${hex}";\n`);
copyFileSync("build/kernel.wasm", "dist/kernel.wasm");
chmodSync("dist/cli/main.js", 0o755);
