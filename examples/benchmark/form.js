// The form: filled in from the address, and read as a job for the Worker.
const [MOST_SIDE, MOST_CELLS] = [65535, 2 ** 30];

const listOf = (text) =>
  text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);

/** Takes `kind`, `size`, `sides` and `times`, as the bench command does. */
export function fillForm({ elements: { kind, size, sides, times } }, query) {
  if (query.has("size")) size.value = query.getAll("size").join();
  if (query.has("times")) times.checked = !["0", "false"].includes(query.get("times"));
  if (query.has("kind")) {
    const wanted = listOf(query.getAll("kind").join());
    for (const box of kind) box.checked = wanted.includes(box.value) || wanted.includes("all");
    const unknown = wanted.find((name) => name !== "all" && ![...kind].some(({ value }) => value === name));
    if (unknown !== undefined) throw new Error(`There is no kind "${unknown}". Choose from those above.`);
  }
  if (query.has("sides")) {
    if (!["1", "2"].includes(query.get("sides"))) throw new Error("The rule takes 1 or 2 sides. Choose it above.");
    sides.value = query.get("sides");
  }
}

function sizeOf(text) {
  // No number starts with 0, so "1,024" is refused rather than read as two sizes.
  const [, across, down = across] = /^([1-9]\d*)(?:\s*[x×]\s*([1-9]\d*))?$/i.exec(text) ?? [];
  if (!across) throw new Error(`"${text}" is not a size. Write sizes such as 1024 or 640x480, with commas between.`);
  const [width, height] = [Number(across), Number(down)];
  if (Math.max(width, height) > MOST_SIDE || width * height > MOST_CELLS) {
    throw new Error(`The size ${text} is too large. Keep to ${MOST_SIDE} cells a side, and 2^30 in all.`);
  }
  return { width, height };
}

function sizesOf(text) {
  const sizes = listOf(text).map(sizeOf);
  if (sizes.length === 0) throw new Error("No size is given. Write one, such as 1024 or 640x480.");
  return sizes;
}

/** Says how the sizes are read, since "2,500" may have been meant as one. */
export function describeSizes(text) {
  const rule = "A comma separates two sizes.";
  try {
    const sizes = sizesOf(text).map(({ width, height }) => `${width} × ${height}`);
    return `${rule} This runs ${new Intl.ListFormat("en").format(sizes)}.`;
  } catch {
    // The sizes may be half typed. Run says what is wrong with them.
    return rule;
  }
}

/** Every kind at every size. Throws a message for the user if the form is wrong. */
export function readForm({ elements: { kind, size, sides, times, rival } }) {
  const kinds = [...kind].filter(({ checked }) => checked).map(({ value }) => value);
  if (kinds.length === 0) throw new Error("No kind of grid is chosen. Choose at least one.");
  const sizes = sizesOf(size.value);
  return {
    grids: kinds.flatMap((kind) => sizes.map((size) => ({ kind, ...size }))),
    options: { sides: Number(sides.value), times: times.checked },
    file: rival.files[0],
  };
}
