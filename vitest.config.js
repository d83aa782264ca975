import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.js"],
    // Tests run the built package as Node loads it, without Vite's transform.
    server: { deps: { external: [/\/dist\//] } },
    // By default one core is left idle, which on two cores is half.
    maxWorkers: "100%",
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
