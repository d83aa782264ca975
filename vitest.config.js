import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const BROWSER = "test/**/*.browser.test.js";
const PAGES = "test/{demo,examples}/*.browser.test.js";
const inFolder = (name) => ({ include: [`test/${name}/**/*.test.js`], exclude: [BROWSER] });
const inBrowser = (browser, files) => ({
  include: [files],
  provide: { browser },
  globalSetup: "test/support/serve-playground.js",
});

// Projects start in the order of their names, which puts the slowest first.
const NAMED = [
  { name: "browser", ...inBrowser("chromium", BROWSER) },
  { name: "browser-firefox", ...inBrowser("firefox", PAGES) },
  { name: "cli", ...inFolder("cli") },
  { name: "examples", ...inFolder("examples") },
  // These swap the kernel for its checked build, or drop calls that hold permits, so each file needs a new thread.
  { name: "kernel", ...inFolder("kernel"), isolate: true },
  { name: "library-async", ...inFolder("async"), isolate: true },
];
/** It builds the package again while it packs it, so it runs alone, with `--mode installed`. */
const INSTALLED = { name: "installed", ...inFolder("installed"), provide: { usesRegistry: true } };
/** It takes every file that the others leave, so that none is left out. */
const LIBRARY = {
  name: "library",
  include: ["test/**/*.test.js"],
  exclude: [...NAMED, INSTALLED].flatMap(({ include }) => include),
};

export default defineConfig(({ mode }) => ({
  test: {
    projects: (mode === "installed" ? [INSTALLED] : [...NAMED, LIBRARY]).map((test) => ({ extends: true, test })),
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
}));
