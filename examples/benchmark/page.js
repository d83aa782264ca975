import { describeSizes, fillForm, readForm } from "./form.js";
import { describeRun, drawTable } from "./table.js";

const { earlier, error, form, measured, progress, remove, run, save, sizes, status, stop, table } = Object.fromEntries(
  [...document.querySelectorAll("[id]")].map((element) => [element.id, element]),
);
/** A browser's user agent also names those below it in this list. */
const BROWSERS = {
  Edge: /Edg\w*\/(\d+)/,
  Firefox: /(?:Firefox|FxiOS)\/(\d+)/,
  Chrome: /(?:Chrome|CriOS)\/(\d+)/,
  Safari: /Version\/([\d.]+)/,
};
let worker;
/** What the table shows, and Save gives: the rows of the latest run that had any. */
let results = [];

function browserName() {
  const [name, pattern] = Object.entries(BROWSERS).find(([, pattern]) => pattern.test(navigator.userAgent)) ?? [];
  return name ? `${name} ${pattern.exec(navigator.userAgent)[1]}` : navigator.userAgent;
}

function show(news, fault = "") {
  [status.textContent, error.textContent] = [news, fault];
  // A button that was truly disabled would lose the focus.
  run.setAttribute("aria-disabled", !!worker);
  stop.setAttribute("aria-disabled", !worker);
  [save.disabled, progress.hidden] = [results.length === 0, !worker];
}

/** Ending the Worker also ends a rival that never returns. */
function finish(news, fault) {
  worker?.terminate();
  worker = undefined;
  show(news, fault);
}

function start(job) {
  const { grids } = job;
  const rows = [];
  const goOn = () => {
    if (rows.length === grids.length) return finish("Done.");
    const { kind, width, height } = grids[rows.length];
    // Until the rounds begin, there is no share to show.
    progress.removeAttribute("value");
    show(`Timing grid ${rows.length + 1} of ${grids.length}: ${kind}, ${width} × ${height}. Keep this tab in front.`);
  };
  worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onerror = ({ message }) =>
    finish("", message || "The Worker could not load. Run npm ci, and serve the whole package.");
  // The results have a channel of their own, since a rival's code may post messages too.
  const { port1, port2 } = new MessageChannel();
  const current = worker;
  port1.onmessage = ({ data }) => {
    if (worker !== current) return;
    if (data.fault) return finish("", data.fault);
    if ("share" in data) return progress.setAttribute("value", data.share);
    rows.push(data);
    results = rows;
    earlier.hidden = true;
    drawTable(table, rows, rows.length === grids.length);
    measured.textContent = describeRun(data, browserName());
    goOn();
  };
  worker.postMessage(job, [port2]);
  goOn();
}

function showSizes() {
  sizes.textContent = describeSizes(form.elements.size.value);
}

function attempt(action) {
  try {
    action();
  } catch ({ message }) {
    show("", message);
  }
}

form.onsubmit = (event) => {
  event.preventDefault();
  if (worker) return;
  earlier.hidden = results.length === 0;
  attempt(() => start(readForm(form)));
};
form.elements.size.oninput = showSizes;
stop.onclick = () => {
  if (worker) finish("Stopped.");
};
remove.onclick = () => {
  form.elements.rival.value = "";
};
save.onclick = () => {
  const runtime = browserName();
  const lines = results.map(
    ({ comparison, version, grid, date }) => `${JSON.stringify({ ...comparison, version, runtime, grid, date })}\n`,
  );
  const href = URL.createObjectURL(new Blob(lines, { type: "application/jsonl" }));
  Object.assign(document.createElement("a"), { href, download: "cheese-melt-bench.jsonl" }).click();
};
run.disabled = false;
show("");
attempt(() => fillForm(form, new URLSearchParams(location.search)));
showSizes();
