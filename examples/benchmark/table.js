// Draws the results. Each column of gains has a scale of its own, which starts at zero.
const figure = (value) => (value >= 100 ? value.toFixed(0) : value.toPrecision(3));
const geomean = (values) => Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
const speedOf = (cellsPerSecond) => `${figure(cellsPerSecond / 1e6)} Mcells/s`;
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** `most` is the gain that fills the cell. */
function gainCell({ speedup, speedupRange: [low, high] }, most) {
  const cell = element("td", { className: "gain", textContent: `${figure(speedup)}×` });
  cell.style.cssText = `--gain: ${speedup}; --low: ${low}; --high: ${high}; --most: ${most}`;
  const interval = element("small", { textContent: `(${figure(low)}–${figure(high)})` });
  cell.append(element("div", { className: "bar" }), element("div", { className: "interval" }), interval);
  return cell;
}

/** The ends of its interval are the geomeans of the rows' ends, as in the command. */
function meanGain(gains) {
  const speedupRange = [0, 1].map((end) => geomean(gains.map((gain) => gain.speedupRange[end])));
  return { speedup: geomean(gains.map((gain) => gain.speedup)), speedupRange };
}

function rowOf(name, times, gainCells) {
  const row = element("tr");
  row.append(element("th", { scope: "row", textContent: name }), element("td", { textContent: times }), ...gainCells);
  return row;
}

function solversOf(comparison) {
  return ["kernel", "baseline", "rival"].filter((solver) => comparison[solver]);
}

function timesOf(comparison) {
  const linesOf = ({ medianMs, cellsPerSecond }) => `${figure(medianMs)} ms\n  ${speedOf(cellsPerSecond)}`;
  return solversOf(comparison)
    .map((solver) => `${solver} ${linesOf(comparison[solver])}`)
    .join("\n");
}

function meanSpeedsOf(comparisons) {
  const meanOf = (solver) => geomean(comparisons.map((comparison) => comparison[solver].cellsPerSecond));
  return solversOf(comparisons[0])
    .map((solver) => `${solver}\n  ${speedOf(meanOf(solver))}`)
    .join("\n");
}

/** What a result was measured with, since the form may have changed by the time that it is read. */
export function describeRun({ comparison: { sides, times, rival }, settings, version }, browser) {
  const rule = `${sides === 1 ? "1 side" : "2 sides"}, ${times ? "with" : "without"} times`;
  return `${rule}${rival ? `, against ${rival.name}` : ""}; ${settings}; cheese-melt ${version}, ${browser}`;
}

/** `results` are the Worker's, each with its `kind` and `comparison`. Once they are all in, a geomean ends them. */
export function drawTable(table, results, areAllIn) {
  table.hidden = false;
  const comparisons = results.map(({ comparison }) => comparison);
  const hasRival = "rival" in comparisons[0];
  table.querySelector("#rivalHeading").hidden = !hasRival;
  const columns = hasRival ? [comparisons, comparisons.map(({ rival }) => rival)] : [comparisons];
  const scales = columns.map((gains) => Math.max(...gains.map(({ speedupRange }) => speedupRange[1])));

  const rows = results.map(({ kind, comparison }, row) => {
    const cells = columns.map((gains, i) => gainCell(gains[row], scales[i]));
    return rowOf(`${kind}\n${comparison.width} × ${comparison.height}`, timesOf(comparison), cells);
  });
  table.tBodies[0].replaceChildren(...rows);
  const means = columns.map((gains, i) => gainCell(meanGain(gains), scales[i]));
  table.tFoot.replaceChildren();
  if (areAllIn) table.tFoot.append(rowOf("geomean", meanSpeedsOf(comparisons), means));
}
