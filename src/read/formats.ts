// Tells a file's format by its first bytes, each taken as one character.

export const SIGNATURE_BYTES = 16;

const TO_IMAGE = "convert it to PNG or PBM";
const TO_TEXT = "save the grid as CSV or plain text";
const UNPACK = "decompress it, and give the text or PBM inside";

const REFUSED: [signature: RegExp, name: string, cure: string][] = [
  [/^\x89PNG/, "a PNG image", 'read it with gridFromPng from "cheese-melt/png", or with the command'],
  [/^\xff\xd8\xff/, "a JPEG image", TO_IMAGE],
  [/^GIF8[79]a/, "a GIF image", TO_IMAGE],
  [/^BM.{4}\0{4}/s, "a BMP image", TO_IMAGE],
  [/^(II\*\0|MM\0\*)/, "a TIFF image", TO_IMAGE],
  [/^RIFF.{4}WEBP/s, "a WebP image", TO_IMAGE],
  [/^\0.{3}ftyp/s, "a HEIC or AVIF image", TO_IMAGE],
  [/^P[25]\s+[\d#]/, "a PGM image", TO_IMAGE],
  [/^P[36]\s+[\d#]/, "a PPM image", TO_IMAGE],
  [/^P7\s+[A-Z#]/, "a PAM image", TO_IMAGE],
  [/^%PDF/, "a PDF document", TO_TEXT],
  [/^\{\\rtf/, "an RTF document", TO_TEXT],
  [/^<(\?xml|svg|!doctype|html)/i, "HTML, SVG or XML", `${TO_TEXT}, or ${TO_IMAGE}`],
  [/^PK[^ -~]/, "a zip archive or an xlsx, ods or docx file", TO_TEXT],
  [/^\xd0\xcf.\xe0/, "an xls or doc file", TO_TEXT],
  [/^\x93NUMPY/, "a NumPy npy file", "save it as text with numpy.savetxt"],
  [/^[^ -~]\x8b/, "gzip data", UNPACK],
  [/^BZh\d1AY/, "bzip2 data", UNPACK],
  [/^\xfd7zXZ/, "xz data", UNPACK],
  [/^\(\xb5\/\xfd/, "zstd data", UNPACK],
  [/^7z\xbc\xaf/, "a 7z archive", UNPACK],
  [/^(\xff\xfe\0\0|\0\0\xfe\xff)/, "UTF-32 text", "save it as UTF-8"],
];

export function signatureOf(bytes: Uint8Array): string {
  return String.fromCharCode(...bytes.subarray(0, SIGNATURE_BYTES));
}

/** Why a file with this signature cannot be read, if it cannot. */
export function refusal(signature: string): string | undefined {
  const known = REFUSED.find(([pattern]) => pattern.test(signature));
  return known && `this is ${known[1]}: ${known[2]}`;
}

export function utf16Encoding(signature: string): string | undefined {
  if (/^(\xff\xfe|([\t-~]\0){2})/.test(signature)) return "utf-16le";
  if (/^(\xfe\xff|(\0[\t-~]){2})/.test(signature)) return "utf-16be";
  return undefined;
}

export function isPbm(signature: string): boolean {
  return /^P[14](\s*#|\s+(\d|$))|^P[14]$/.test(signature);
}
