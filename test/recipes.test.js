import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { melt } from "cheese-melt";
import { decode } from "fast-png";
import { expect, test } from "vitest";
import { COMMAND, node, ROOT, scratchFolder } from "./support/command.js";
import { paint, rowsOf } from "./support/grids.js";

// A project with the command installed. In the checkout, npx would build it again while other tests use it.
const folder = scratchFolder();
mkdirSync(join(folder, "node_modules/.bin"), { recursive: true });
symlinkSync(COMMAND, join(folder, "node_modules/.bin/cheese-melt"));

const python = ["python3", "/usr/bin/python3"].find((name) => spawnSync(name, ["-c", "import numpy"]).status === 0);

test("find-disagreement shrinks to a smallest grid with a sealed hole", () => {
  const { status, stdout } = node(["examples/find-disagreement.js", process.execPath, "examples/wrong-solution.js"]);
  const { width, height, hours } = melt(stdout);
  expect([status, width, height]).toEqual([1, 5, 5]);
  expect(stdout).toContain(`Expected ${hours}, but got ${hours - 1}.`);
  expect(node([COMMAND, "--times", "-"], { input: stdout }).stdout).toBe(`5 5\n${stdout.split("are:\n")[1]}`);
});

test.skipIf(!python && !process.env.CI)("a NumPy mask comes back as hours (needs python3 with NumPy)", () => {
  const { stdout } = spawnSync(python, [join(ROOT, "examples/numpy_round_trip.py")], { cwd: folder, encoding: "utf8" });
  const { times } = melt(
    paint(9, 7, (x, y) => (x - 4) ** 2 + (y - 3) ** 2 <= 9),
    { times: true },
  );
  expect(stdout.match(/\[[\d ]+\]/g).map((row) => row.match(/\d+/g).map(Number))).toEqual(
    rowsOf({ width: 9, height: 7, data: times }),
  );
});

test("too-large gives a snapshot, and an overview past 2^28 cells", () => {
  const { status, stdout, stderr } = spawnSync("sh", [join(ROOT, "examples/too-large.sh"), folder, "16400"], {
    cwd: folder,
    encoding: "utf8",
  });
  expect([status, stderr]).toEqual([0, expect.stringMatching(/overview/)]);
  expect(melt(readFileSync(join(folder, "hour-1000.pbm"))).hours).toBe(stdout - 1000);
  expect(decode(readFileSync(join(folder, "heatmap.png")))).toMatchObject({ width: 1025, height: 1025 });
});
