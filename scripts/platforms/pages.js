// Pages that check themselves, and post the outcome to their server.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { reporting, visit } from "../browsers/visit.js";
import { bundle } from "./project.js";

/** @typedef {import("../browsers/launch.js").Browser} Browser */

const PATIENCE_MS = 90_000;

/**
 * `source` defines `check`, and may import the installed package.
 * @param {Browser} browser @param {string} source @param {Partial<import("../browsers/visit.js").Visit>} [options]
 */
function outcomeOf(browser, source, options) {
  return visit(browser, bundle(reporting(source)), { patienceMs: PATIENCE_MS, ...options });
}

/** @param {Browser} browser */
export function checkLibrary(browser) {
  return outcomeOf(browser, 'import { smoke as check } from "./smoke.js"');
}

/** @param {Browser} browser */
export async function checkPolicy(browser) {
  const source = 'import { meltAsync } from "cheese-melt"; const check = () => meltAsync([[1]])';
  const outcome = await outcomeOf(browser, source, { policy: "script-src 'self'" });
  return /^CheeseError: .*'wasm-unsafe-eval'/.test(outcome) ? "ok" : outcome;
}

/**
 * Runs in the playground: melts a sample, plays it to its end, times it and saves it. Then it opens a JPEG, and saves
 * a stroke that runs off a board that is zoomed in. Its pointer and wheel are events made in the page.
 */
async function mainPath() {
  const shows = async (/** @type {string} */ id, /** @type {RegExp} */ pattern) => {
    while (!pattern.test(document.getElementById(id)?.textContent ?? ""))
      await new Promise((done) => window.setTimeout(done, 50));
  };
  const press = (/** @type {string} */ name) =>
    [...document.querySelectorAll("button")].find(({ textContent }) => textContent?.startsWith(name))?.click();
  await shows("answer", /^4 hours/);
  press("Sample 2638");
  await shows("summary", /^Sample 2638, 9/);
  press("Play");
  await shows("moment", /^Hour 4: 0 cells/);
  press("Time kernel");
  await shows("race", /\d× the speed/);
  press("Save grid");

  const board = /** @type {HTMLCanvasElement} */ (document.getElementById("board"));
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([await (await fetch(board.toDataURL("image/jpeg"))).blob()], "board.jpg"));
  Object.assign(document.getElementById("file") ?? {}, { files: dataTransfer.files });
  document.getElementById("file")?.dispatchEvent(new Event("change"));
  await shows("summary", new RegExp(`^board.jpg, ${board.width} × ${board.height}`));

  press("Sample 2636");
  press("Blank");
  await shows("summary", /^Blank, 32/);
  const { x, y, width, height } = board.getBoundingClientRect();
  const at = (/** @type {number} */ down) => ({
    clientX: x + width / 2 + 3,
    clientY: y + down * height,
    cancelable: true,
  });
  const isLeftToPage = (/** @type {boolean} */ ctrlKey) =>
    board.dispatchEvent(
      new WheelEvent("wheel", { ...at(0.5), deltaY: -6, deltaMode: WheelEvent.DOM_DELTA_LINE, ctrlKey }),
    );
  if (!isLeftToPage(false) || isLeftToPage(true)) return "the wheel should zoom with Ctrl, and only with it";
  // Only a real pointer can be captured.
  board.setPointerCapture = () => {};
  for (const [type, down] of Object.entries({ pointerdown: 0.51, pointermove: 2, lostpointercapture: 2 }))
    board.dispatchEvent(new PointerEvent(type, at(down)));
  await shows("summary", /^Blank, edited, 32/);
  press("Save grid");
  return "ok";
}

/** The grid that `mainPath` draws: a line down from the middle, which stops where the view did. */
function drawnGrid() {
  const row = (/** @type {number} */ y) => Array.from({ length: 32 }, (_, x) => +(x === 16 && y >= 10 && y <= 16));
  return `20 32\n${Array.from({ length: 20 }, (_, y) => `${row(y).join(" ")}\n`).join("")}`;
}

/** @param {Browser} browser @param {string} root */
export function checkPlayground(browser, root) {
  const files = {
    "cheese-2-sides.txt": readFileSync("examples/sample-2638.txt", "utf8"),
    "cheese-1-side.txt": drawnGrid(),
  };
  const afterwards = async (/** @type {string} */ downloads) => {
    const start = Date.now();
    for (const [name, text] of Object.entries(files)) {
      const path = join(downloads, name);
      while (!existsSync(path) || readFileSync(path, "utf8") !== text) {
        if (Date.now() - start > PATIENCE_MS) return `${name} was not downloaded, or holds another grid`;
        await setTimeout(200);
      }
    }
    return "ok";
  };
  return outcomeOf(browser, `const check = ${mainPath}`, { root, afterwards });
}
