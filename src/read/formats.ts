// Tells a file's format by its first bytes, each taken as one character.

import { badInput } from "../base/errors.js";

export const SIGNATURE_BYTES = 16;

/** The first chunk gives away a PNG whose signature is damaged. */
export const PNG = /^\x89PNG|^.{7,9}\0\0\0[\r\n]IHD/s;

/** For each cure, the formats that it is for. */
const REFUSED: Record<string, Record<string, RegExp>> = {
  'use meltFile, meltPng or gridFromPng from "cheese-melt/png"': { PNG },
  "convert it to PNG, PBM or PGM": {
    JPEG: /^\xff\xd8/,
    GIF: /^GIF8/,
    BMP: /^BM.{4}\0/s,
    TIFF: /^(II\*|MM\0\*)/,
    WebP: /^RIFF.{4}WEBP/s,
    "HEIC or AVIF": /^\0.{3}ftyp/s,
    PPM: /^P[36]\s+[\d#]/,
    "SVG or XML": /^<(svg|\?xml)/,
  },
  "convert it to CSV, .npy or UTF-8 text": {
    PDF: /^%PDF/,
    RTF: /^\{\\rtf/,
    "xlsx, ods, npz or zip": /^PK\cC/,
    xls: /^\xd0\xcf.\xe0/,
    "UTF-32": /^\xff\xfe\0\0/,
  },
  "decompress it": { gzip: /^[^ -\xff]\x8b/, bzip2: /^BZh\d/, xz: /^\xfd7z/, zstd: /^\(\xb5/ },
};

export function refuseOtherFormats(signature: string): void {
  for (const [cure, formats] of Object.entries(REFUSED)) {
    for (const [name, pattern] of Object.entries(formats)) {
      if (pattern.test(signature)) throw badInput(`this is ${name} data: ${cure}`);
    }
  }
}
