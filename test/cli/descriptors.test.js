// Saving to a name such as /dev/stdout or /dev/fd/3.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { formatGrid, melt } from "cheese-melt";
import { generateGrid } from "cheese-melt/bench";
import { expect, test } from "vitest";
import { COMMAND, scratchFolder } from "../support/command.js";
import { rowsOf } from "../support/grids.js";

const folder = scratchFolder();
/** Its hours and its heatmap each overfill a pipe. */
const noise = generateGrid("noise", { width: 700, height: 700, density: 0.7 });
const { hours, times } = melt(noise, { times: true });
const csv = `${rowsOf({ ...noise, data: times }).join("\n")}\n`;
const answer = `${hours}\n`;

/** Descriptors 0 to 3 are sockets, as Node's `spawn` makes them. */
function inShell(script, input = formatGrid(noise)) {
  const options = { cwd: folder, input, encoding: "latin1", stdio: Array(4).fill("pipe"), maxBuffer: 2 ** 24 };
  const withCommand = `melt() { "$0" "${COMMAND}" "$@"; }; ${script}`;
  const { status, output } = spawnSync("sh", ["-c", withCommand, process.execPath], options);
  return [status, ...output.slice(1)];
}

test.each([
  ["melt --times /dev/stdout", [csv + answer, "", ""]],
  ["melt --times /dev/fd/1", [csv + answer, "", ""]],
  ["melt --times /dev/fd/4 4>&1", [csv + answer, "", ""]],
  ["ln -s /dev/stdout link.csv; melt --times link.csv", [csv + answer, "", ""]],
  ["melt --times /dev/stderr", [answer, csv, ""]],
  ["melt --times /dev/fd/3", [answer, "", csv]],
  ["melt --times /dev/stdout | cat", [csv + answer, "", ""]],
  ["melt --times /dev/fd/7 7>&1 >&3 | cat", [csv, "", answer]],
])("%s writes every byte", (script, outputs) => {
  expect(inShell(script)).toEqual([0, ...outputs]);
});

test("a reader of standard output that stops early brings no message, and costs no other file", () => {
  expect(inShell("melt --times /dev/stdout | head -c 1")).toEqual([0, "0", "", ""]);
  expect(inShell("melt --heatmap /dev/stdout --times t.csv | head -c 1")).toEqual([0, "\x89", "", ""]);
  expect(readFileSync(join(folder, "t.csv"), "utf8")).toBe(csv);
});

test("a descriptor that was not redirected is an error, whatever Node uses it for", () => {
  const numbers = [0, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 99];
  // Eight bytes are what an event counter takes.
  const script = `for fd in ${numbers.join(" ")}; do echo 1 1 1 1 | melt --times /dev/fd/$fd; echo $?; done`;
  const [, statuses, messages] = inShell(script, "");
  expect(statuses).toBe("1\n".repeat(numbers.length));
  expect(messages.match(/cannot write \/dev\/fd\/\d+/g)).toEqual(numbers.map((fd) => `cannot write /dev/fd/${fd}`));
  expect(messages).toMatch(/Add a redirect, such as 99> FILE/);
});

test("the /dev/null that Node holds is not taken for a standard output that goes there", () => {
  const script = "for fd in 16 17 18 19 20; do echo 1 1 1 1 | melt --times /dev/fd/$fd >/dev/null; echo $?; done";
  expect(inShell(script, "")[1]).toBe("1\n".repeat(5));
});

test("a relative link is followed from the folder that it is really in", () => {
  const links = "mkdir -p r/sub; ln -s r/sub short; ln -s ../out.csv r/sub/t.csv; ln -s /dev/stdout out.csv";
  expect(inShell(`${links}; melt --times short/t.csv`)).toEqual([0, answer, "", ""]);
  expect(readFileSync(join(folder, "r/out.csv"), "utf8")).toBe(csv);
});
