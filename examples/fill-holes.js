// Fills the holes of a mask, which is an 8-bit image that sharp reads, and saves it as white on black.
import { existsSync } from "node:fs";
import { fillHoles } from "cheese-melt";
import sharp from "sharp";

const [input, output] = process.argv.slice(2);
if (!output) {
  console.error("Usage: node fill-holes.js MASK OUTPUT.png");
  process.exit(2);
}

if (existsSync(output)) {
  console.error("The output exists, and is not replaced. Give another name, or remove it first.");
  process.exit(2);
}

// Without `ignoreIcc`, sharp applies the file's colour profile, which can change the cells.
const { data, info } = await sharp(input, { ignoreIcc: true }).raw().toBuffer({ resolveWithObject: true });
const filled = fillHoles({ ...info, data });
for (const { message } of filled.warnings) console.error(`Warning: ${message}`);

// Cells are 0 and 1, so they are scaled to 0 and 255.
const raw = { width: filled.width, height: filled.height, channels: 1 };
await sharp(filled.data, { raw }).linear(255, 0).toFile(output);
