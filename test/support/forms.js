// Every accepted way to write a grid in a file.
import fc from "fast-check";
import { rowsOf } from "./grids.js";

const DIGITS = ["0", "1"];
const SPELLINGS = [
  DIGITS,
  DIGITS,
  DIGITS,
  ['"0"', '"1"'],
  ["0.0", "1.0"],
  ["0.000e+00", "1.000e+00"],
  ["False", "TRUE"],
  ["0", "255"],
  ["  0", "255"],
];

const cellStyles = fc.oneof(
  fc.tuple(fc.constantFrom(" ", "  ", "\u00a0", "\t", ",", ", ", ";"), fc.constantFrom(...SPELLINGS)),
  fc.constantFrom([" ", DIGITS], ["", DIGITS], [";", ["0,0", "1,0"]], ["\t", ["0,00", "1,00"]]),
);

const layouts = fc.record({
  style: cellStyles,
  size: fc.constantFrom("one line", "one line", "two lines", "none"),
  title: fc.constantFrom([], [], ["Käse 🧀 on a tray, west wing"], ["# 5 5", ""]),
  indent: fc.constantFrom("", "", "  "),
  trailing: fc.constantFrom(0, 0, 1, 3),
  between: fc.constantFrom([], [], [""], ["# 1 1 is a comment"]),
});

function asLines(grid, { style: [separator, spelling], size, title, indent, trailing, between }) {
  const rows = rowsOf(grid).map(
    (row) => indent + row.map((cell) => spelling[cell]).join(separator) + separator.repeat(trailing),
  );
  // Without a size, a single column could begin with one, and so could "1 1" or "10".
  const sized = size !== "none" || grid.width < 3;
  const apart = size === "two lines" && grid.width > 1;
  const sizeLines = apart ? [grid.height, grid.width] : [`${grid.height}${separator || " "}${grid.width}`];
  return [...title, ...(sized ? sizeLines : []), ...rows.flatMap((row) => [row, ...between])];
}

const STRAY = [
  ["0", "-0.0", "0.0", "0  "],
  ["1", "1.0", "1.000e+00", "1   "],
];

const OTHER_TEXT = [
  (grid) => [
    `${grid.height} ${grid.width}`,
    ...rowsOf(grid).map((row, y) => row.map((cell, x) => STRAY[cell][(x * x + y) % 4]).join(" ")),
  ],
  (grid) => ["int grid[][] = {", ...rowsOf(grid).map((row) => `  {${row.join(", ")}},`), "};"],
  (grid) => [JSON.stringify(rowsOf(grid))],
  (grid) =>
    JSON.stringify(
      rowsOf(grid).map((row) => row.map(Boolean)),
      null,
      1,
    ).split("\n"),
  (grid) => [`${grid.height} ${grid.width}`, ...rowsOf(grid).map((row) => JSON.stringify(row))],
  (grid) => [`${grid.height} ${grid.width}${grid.data.length === 1 ? "\n" : " "}${grid.data.join(" ")}`],
  (grid) =>
    `grid = np.array(${JSON.stringify(rowsOf(grid))},\n dtype=np.uint8)`
      .replaceAll(",", ", ")
      .replace(/.{30} /g, "$&\n  ")
      .split("\n"),
  (grid) => [`tensor([${rowsOf(grid).map((row) => `[${row.join("., ")}.]`)}], device='cuda:0')`],
  (grid) => [`,${[...Array(grid.width).keys()]}`, ...rowsOf(grid).map((row, y) => `${y},${row}`)],
  (grid) => ["P2", `${grid.width} ${grid.height} 900`, ...rowsOf(grid).map((row) => `${row.join(" ")}#`)],
  (grid) => ["P1", "# plain", `${grid.width} ${grid.height}`, ...grid.data.join("").match(/.{1,70}/g)],
  (grid) => [`P1 ${grid.width} ${grid.height}`, ...rowsOf(grid).map((row) => row.join(" "))],
];

const ENCODINGS = [
  (text) => text,
  (text) => `\ufeff${text}`,
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\ufeff${text}`),
  (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
];

export function asRawPbm(grid) {
  const bytes = rowsOf(grid).flatMap((row) =>
    row
      .join("")
      .match(/.{1,8}/g)
      .map((bits) => Number.parseInt(bits.padEnd(8, "1"), 2)),
  );
  return Buffer.concat([Buffer.from(`P4\n# raw\n${grid.width} ${grid.height}\n`), Buffer.from(bytes)]);
}

export function asRawPgm({ width, height, data }, [air, cheese] = [230, 20]) {
  return Buffer.concat([Buffer.from(`P5 ${width} ${height} 255\n`), data.map((cell) => (cell ? cheese : air))]);
}

/** `encode` gives the bytes of one value. */
export function asNpy(grid, { type = "|b1", byColumn = false, version = 1, shape, encode = (cell) => [cell] } = {}) {
  const { width, height, data } = grid;
  const header = `{'descr': '${type}', 'fortran_order': ${byColumn ? "True" : "False"}, 'shape': ${shape ?? `(${height}, ${width})`}, }\n`;
  const values = Array.from(data, (cell, i) =>
    encode(byColumn ? data[(i % height) * width + Math.floor(i / height)] : cell),
  );
  const length = version > 1 ? [header.length, 0, 0, 0] : [header.length, 0];
  return Buffer.from([
    ...Buffer.from("\x93NUMPY", "latin1"),
    version,
    0,
    ...length,
    ...Buffer.from(header),
    ...values.flatMap((bytes) => [...bytes]),
  ]);
}

const laidOut = layouts.map((layout) => (grid) => asLines(grid, layout));

const textWriters = fc
  .tuple(
    fc.oneof(laidOut, laidOut, fc.constantFrom(...OTHER_TEXT)),
    fc.constantFrom("\n", "\r\n", "\r"),
    fc.boolean(),
    fc.constantFrom(...ENCODINGS),
  )
  .map(
    ([lines, newline, last, encode]) =>
      (grid) =>
        encode(lines(grid).join(newline) + (last ? newline : "")),
  );

/** Arbitrary `{ grid, file }`, where the file is a string or bytes. */
export function filesOf(grids) {
  const writers = fc.oneof(
    { arbitrary: textWriters, weight: 12 },
    { arbitrary: fc.constantFrom(asRawPbm, (grid) => asRawPgm(grid, [0, 1]), asNpy), weight: 2 },
  );
  return fc.tuple(grids, writers).map(([grid, write]) => ({ grid, file: write(grid) }));
}

export const chunkSizes = fc.array(fc.oneof(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 1, max: 300 })), {
  minLength: 1,
});

/** Cuts a file into chunks of these sizes, in turn. */
export async function* inChunks(file, sizes) {
  for (let at = 0, turn = 0; at < file.length; turn++) {
    const size = sizes[turn % sizes.length];
    yield file.slice(at, at + size);
    at += size;
  }
}

/** What stands above the rows, around each row, and below them, given the size. */
const FRAMES = [
  () => ["", "", "", ""],
  () => ["", "", "", ""],
  (height, width) => [`${height} ${width}\n`, "", "", ""],
  (height, width) => [`${height} ${width} `, "", "", ""],
  (height, width) => [`P1 ${width} ${height}\n`, "", "", ""],
  (_, width) => [`,${[...Array(width).keys()]}\n`, "<y>,", "", ""],
  () => ["", "[", "]", ""],
  () => ["", "{", "},", ""],
  () => ["[", "[", "],", "]"],
  () => ["[", "[ ", " ];", "]"],
  (height, width) => [`${height} ${width}\n`, "[", "]", ""],
  () => ["int grid[][9] = {\n", "{", "},", "};"],
  () => ["grid = np.array([", "[", "],", "])"],
];
const GAPS = [" ", " ", ",", ",", ", ", ";", " ; ", "\t", "", ",\n", "\n", "|"];
const ROW_ENDS = [
  ...["", " ", "\t", "\t\n", "\n\n", "\r\n\r\n", "\r", "\n \n", "\n\t\n", "\n,,\n", "\n\n,", "\n\n,\n", ",\n", ";\n"],
  ...[
    " # note\n",
    "\t# row 1\n",
    " # <row>\n",
    " # <row>\n\n",
    " # [255, 1.0]\n",
    "# <row>\n",
    " # é 1\u200b1 １\n",
    " #N/A\n",
    " // a\n",
  ],
  ...["\n# note\n", "\n  # <row>\n", "\n  # row 1\n", "\n\n# note\n", "\n# note\n\n", "\n#NV<row>\n"],
  ...["\n#<row>\n", "\n### 1 0\n", "\n#Error,1\n", "\n0 = air\n", "\n---\n"],
];
const STRAY_TEXT = [...'0125 \t\r\n,;|.#"[]{}e-x\u00a0\u200b\v\x1a', " #", "\n\n", "255", "1.0", "１"];

/** Arbitrary text in any layout, with comments, blank lines, rows that are written otherwise, and damage. */
export function untidyTextsOf(grids) {
  const gaps = fc.constantFrom(...GAPS);
  const rowEnds = fc.constantFrom(...ROW_ENDS);
  const usualEnds = fc.oneof({ arbitrary: fc.constantFrom("\n", "\r\n"), weight: 3 }, rowEnds);
  const oddRows = fc.record({ y: fc.nat(), gap: gaps, end: rowEnds }, { requiredKeys: ["y", "end"] });
  const damage = fc.tuple(fc.nat(), fc.nat(1), fc.constantFrom("", ...STRAY_TEXT));
  const parts = fc.record({
    grid: grids,
    frame: fc.constantFrom(...FRAMES),
    spelling: fc.constantFrom(...SPELLINGS, ["0,0", "1,0"], ["0.", "1."]),
    usual: fc.record({ gap: gaps, end: usualEnds }),
    odd: fc.array(oddRows, { maxLength: 2 }),
    edits: fc.oneof(fc.constant([]), fc.array(damage, { maxLength: 2 })),
  });
  return parts.map(({ grid, frame, spelling, usual, odd, edits }) => {
    const [above, opening, closing, below] = frame(grid.height, grid.width);
    const rows = rowsOf(grid).map((cells, y) => {
      const { gap, end } = { ...usual, ...odd.find((row) => row.y % grid.height === y) };
      const row = opening.replace("<y>", y) + cells.map((cell) => spelling[cell]).join(gap) + closing;
      return row + end.replace("<row>", row);
    });
    const text = [...(above + rows.join("") + below)];
    for (const [at, removed, added] of edits) text.splice(at % (text.length + 1), removed, added);
    return text.join("");
  });
}
