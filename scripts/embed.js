// Puts the compiled kernel beside the compiled wrapper: inlined, and as a file for workerd.
import { chmodSync, copyFileSync, readFileSync, writeFileSync } from "node:fs";

const base64 = readFileSync("build/kernel.wasm").toString("base64");
writeFileSync("dist/binary.js", `export const base64 = "${base64}";\n`);
copyFileSync("build/kernel.wasm", "dist/kernel.wasm");
chmodSync("dist/cli/main.js", 0o755);
