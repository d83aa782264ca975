import { cpSync } from "node:fs";
import { defineConfig } from "vite";

const LICENSES = new URL("../dist/licenses", import.meta.url);

export default defineConfig({
  base: "./",
  build: { outDir: "../build/demo", emptyOutDir: true },
  worker: { format: "es" },
  plugins: [{ name: "licenses", writeBundle: ({ dir }) => cpSync(LICENSES, `${dir}/licenses`, { recursive: true }) }],
});
