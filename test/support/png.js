// A PNG writer for every colour type, depth and interlacing, independent of the reader under test.
import { crc32, deflateSync } from "node:zlib";

const ADAM7_PASS = ["16462646", "77777777", "56565656", "77777777", "36463646", "77777777", "56565656", "77777777"];

const GUESSES = [
  () => 0,
  (left) => left,
  (_, above) => above,
  (left, above) => Math.floor((left + above) / 2),
  (left, above, corner) =>
    [left, above, corner].sort((a, b) => Math.abs(left + above - corner - a) - Math.abs(left + above - corner - b))[0],
];

export function chunk(type, data) {
  const framed = Buffer.concat([Buffer.alloc(4), Buffer.from(type), Buffer.from(data), Buffer.alloc(4)]);
  framed.writeUInt32BE(data.length);
  framed.writeUInt32BE(crc32(framed.subarray(4, -4)), framed.length - 4);
  return framed;
}

function packRow(samples, depth) {
  if (depth === 8) return samples;
  const bits = samples.map((sample) => sample.toString(2).padStart(depth, "0")).join("");
  return bits.match(/.{1,8}/g).map((byte) => Number.parseInt(byte.padEnd(8, "0"), 2));
}

/** `pixel(x, y)` gives a pixel's samples. `alter` may change the filtered rows before they are deflated. */
export function writePng({
  width,
  height,
  depth = 8,
  colorType = 0,
  interlaced = false,
  palette,
  transparent,
  pixel,
  alter,
  alterCompressed = (bytes) => bytes,
  filter = 2,
  extra,
}) {
  const filtered = [];
  for (const pass of pixel ? (interlaced ? "1234567" : "1") : "") {
    let above = [];
    for (let y = 0; y < height; y++) {
      const columns = [...Array(width).keys()].filter((x) => !interlaced || ADAM7_PASS[y % 8][x % 8] === pass);
      if (columns.length === 0) continue;
      const row = packRow(
        columns.flatMap((x) => pixel(x, y)),
        depth,
      );
      const step = Math.ceil((pixel(0, 0).length * depth) / 8);
      const before = (bytes, i) => (i < step ? 0 : (bytes[i - step] ?? 0));
      filtered.push(filter);
      row.forEach((byte, i) => {
        filtered.push(byte - GUESSES[filter](before(row, i), above[i] ?? 0, before(above, i)));
      });
      above = row;
    }
  }
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, depth, colorType, 0, 0, +interlaced]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  const compressed = alterCompressed(deflateSync(new Uint8Array(alter?.(filtered) ?? filtered)));
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", header),
    ...(palette ? [chunk("PLTE", palette)] : []),
    ...(transparent ? [chunk("tRNS", transparent)] : []),
    ...(extra ? [chunk(extra, [1, 2])] : []),
    chunk("IDAT", compressed.subarray(0, 5)),
    chunk("IDAT", compressed.subarray(5)),
    chunk("IEND", []),
  ]);
}

/** Black cheese on white. */
export function gridAsPng({ width, height, data }) {
  return writePng({ width, height, pixel: (x, y) => [data[y * width + x] ? 0 : 255] });
}
