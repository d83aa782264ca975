import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const BROWSER = "test/**/*.browser.test.js";

/** Each project but `library`, which takes every test file that these leave. */
const PROJECTS = [
  { name: "browser", include: [BROWSER], globalSetup: "test/support/serve-playground.js" },
  { name: "installed", include: ["test/installed/**/*.test.js"], provide: { usesRegistry: true } },
  // These swap the kernel for its checked build, or drop calls that hold permits, so no other file may follow them.
  { name: "kernel", include: ["test/kernel/**/*.test.js"], exclude: [BROWSER], isolate: true },
  { name: "library-async", include: ["test/async/**/*.test.js"], exclude: [BROWSER], isolate: true },
  { name: "programs", include: ["test/{cli,docs,examples}/**/*.test.js"], exclude: [BROWSER] },
];
const LIBRARY = {
  name: "library",
  include: ["test/**/*.test.js"],
  exclude: PROJECTS.flatMap(({ include }) => include),
};

export default defineConfig({
  test: {
    projects: [...PROJECTS, LIBRARY].map((test) => ({ extends: true, test })),
    pool: "threads",
    // A project's files share their threads, since loading and warming up a new one takes longer than most files do.
    isolate: false,
    setupFiles: ["test/support/setup.js"],
    // Tests run the built package as Node loads it, without Vite's transform.
    server: { deps: { external: [/\/dist\//, /\/build\/modules\//] } },
    // The browser tests spend much of their time waiting, so there is one more worker than cores.
    maxWorkers: availableParallelism() + 1,
    testTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 20 } },
    hookTimeout: 120_000,
  },
});
