const [APP0, APP2, APP14, APP15, COMMENT, START_OF_SCAN, END] = [0xe0, 0xe2, 0xee, 0xef, 0xfe, 0xda, 0xd9];
const ICC_PROFILE = [...'ICC_PROFILE'].map((letter) => letter.charCodeAt(0));

/** Of the application segments, only those that say how to read the colours. */
function isNeeded(segment: Uint8Array): boolean {
  const marker = segment[1];
  if (marker === APP2) return ICC_PROFILE.every((code, at) => segment[4 + at] === code);
  return marker === APP0 || marker === APP14 || (marker !== COMMENT && (marker < APP0 || marker > APP15));
}

/** Within a scan, 0xFF is followed by a stuffed 0 or a restart marker. */
function endOfScan(bytes: Uint8Array, from: number): number {
  let at = bytes.indexOf(0xff, from);
  while (at >= 0 && (bytes[at + 1] === 0 || (bytes[at + 1] & 0xf8) === 0xd0)) at = bytes.indexOf(0xff, at + 2);
  return at;
}

/**
 * The pieces of a JPEG that make its picture, untouched. EXIF, XMP and comments go, and so does whatever follows the picture,
 * where phones put further images and videos with a position of their own. Nothing, if the file is not laid out plainly.
 */
export function bareJpeg(bytes: Uint8Array): Uint8Array[] | undefined {
  const pieces = [bytes.subarray(0, 2)];
  for (let at = 2; bytes[at] === 0xff;) {
    const marker = bytes[at + 1];
    if (marker === END) return [...pieces, bytes.subarray(at, at + 2)];
    if (marker === 0xff) return undefined;
    const length = (bytes[at + 2] << 8) | bytes[at + 3];
    const end = marker === START_OF_SCAN ? endOfScan(bytes, at + 2 + length) : at + 2 + length;
    if (length < 2 || end < 0) return undefined;
    if (isNeeded(bytes.subarray(at, end))) pieces.push(bytes.subarray(at, end));
    at = end;
  }
  return undefined;
}
