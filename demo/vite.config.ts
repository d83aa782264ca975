import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  build: { outDir: "../build/demo", emptyOutDir: true },
  worker: { format: "es" },
  // Only the worker imports some of these, and finding them late would reload the page.
  optimizeDeps: { include: ["@assemblyscript/loader", "pako", "tinybench"] },
});
