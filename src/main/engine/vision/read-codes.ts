import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { prepareZXingModule, readBarcodes } from 'zxing-wasm/reader';
import { tidy } from '#core/sheets/columns';
import type { PhotoFile } from './photo-file';

// Left to itself, the library would fetch its WebAssembly from the network.
const wasm = readFileSync(createRequire(import.meta.url).resolve('zxing-wasm/reader/zxing_reader.wasm'));
prepareZXingModule({ overrides: { wasmBinary: new Uint8Array(wasm).buffer } });

/** A tag of 3 cm, in a frame of 110 cm, still has three pixels to each of its squares. */
const LONG_SIDE = 4000;
const LONGEST_ID = 200;

/** The texts of the QR, Data Matrix and bar codes in a photo. */
export async function readCodes(file: PhotoFile): Promise<string[]> {
  const { data, info } = await file.decode((picture) =>
    picture
      .resize(LONG_SIDE, LONG_SIDE, { fit: 'inside', withoutEnlargement: true })
      .ensureAlpha()
      .raw({ depth: 'uchar' })
      .toBuffer({ resolveWithObject: true }),
  );
  const pixels = new Uint8ClampedArray(data.buffer, data.byteOffset, data.length);
  const codes = await readBarcodes(
    { data: pixels, width: info.width, height: info.height, colorSpace: 'srgb' },
    { formats: ['QRCode', 'DataMatrix', 'Code128', 'Code39', 'EAN13'], textMode: 'Plain', tryInvert: false },
  );
  return [...new Set(codes.map(({ text }) => tidy(text)))].filter((text) => text && text.length <= LONGEST_ID);
}
