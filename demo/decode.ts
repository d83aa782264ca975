// The image formats that the library leaves to the browser.

export interface DecodedFormat {
  name: string;
  /** Matches the first bytes, each taken as one character. */
  signature: RegExp;
  /** Whether the file reaches its end marker. Other data may follow that. */
  isWhole(bytes: Uint8Array): boolean;
}

const JPEG = { marker: 0xff, scan: 0xda, end: 0xd9 };
const GIF = { headerBytes: 13, image: 0x2c, imageBytes: 10, end: 0x3b };

/** The segments before the first scan are stepped over, since a thumbnail among them has an end marker of its own. */
function isWholeJpeg(bytes: Uint8Array): boolean {
  let hasScan = false;
  for (let at = bytes.indexOf(JPEG.marker, 2); at >= 0; at = bytes.indexOf(JPEG.marker, at + 1)) {
    const type = bytes[at + 1];
    if (type === JPEG.end) return true;
    hasScan ||= type === JPEG.scan;
    if (!hasScan && type !== JPEG.marker) at += 1 + ((bytes[at + 2] << 8) | bytes[at + 3]);
  }
  return false;
}

/** An image or an extension is a header, and then runs of bytes that each start with their length, up to an empty one. */
function isWholeGif(bytes: Uint8Array): boolean {
  const paletteBytes = (flags: number): number => (flags & 0x80 ? 3 * 2 ** ((flags & 7) + 1) : 0);
  let at = GIF.headerBytes + paletteBytes(bytes[10]);
  while (at < bytes.length && bytes[at] !== GIF.end) {
    at += bytes[at] === GIF.image ? GIF.imageBytes + paletteBytes(bytes[at + 9]) + 1 : 2;
    while (bytes[at]) at += bytes[at] + 1;
    at++;
  }
  return at < bytes.length;
}

/** It has no end marker, but its header gives its length. */
function isWholeWebp(bytes: Uint8Array): boolean {
  return bytes.length >= 8 + new DataView(bytes.buffer).getUint32(4, true);
}

export const DECODED_FORMATS: DecodedFormat[] = [
  { name: "JPEG", signature: /^\xff\xd8/, isWhole: isWholeJpeg },
  { name: "WebP", signature: /^RIFF.{4}WEBP/s, isWhole: isWholeWebp },
  { name: "GIF", signature: /^GIF8/, isWhole: isWholeGif },
];

/** Colour profiles are ignored, as they are in a PNG. */
export async function decode(file: Blob, { name, isWhole }: DecodedFormat): Promise<ImageBitmap> {
  // Firefox would decode the part that is there, and say nothing.
  if (!isWhole(new Uint8Array(await file.arrayBuffer())))
    throw new Error(`this ${name} is cut short. Download it or save it again.`);
  return createImageBitmap(file, { colorSpaceConversion: "none" }).catch(() => {
    throw new Error(`the browser cannot decode this ${name}. Save it again, or convert it to PNG.`);
  });
}
