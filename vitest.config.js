import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.js"],
    pool: "threads",
    setupFiles: ["test/support/setup.js"],
    // Tests run the built package as Node loads it, without Vite's transform.
    server: { deps: { external: [/\/dist\//] } },
    // The browser tests spend much of their time waiting, so there is one more worker than cores.
    maxWorkers: availableParallelism() + 1,
    testTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 20 } },
    hookTimeout: 120_000,
  },
});
