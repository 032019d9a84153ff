import { inflateRawSync } from 'node:zlib';
import { Unzip, UnzipPassThrough } from 'fflate';
import { Problem } from '#core/problem';
import { MOST_CELLS } from '#core/sheets/limits';

const MOST_UNPACKED_MEGABYTES = 100;
const FILLED_CELL = /\br=["']([A-Z]{1,3})(\d{1,8})["'][^<>]{0,200}(?<!\/)>/g;

const columnNumber = (letters: string): number =>
  [...letters].reduce((number, letter) => 26 * number + letter.charCodeAt(0) - 64, 0);

/** Hands deflated data on as it is, for zlib, which is many times faster and stops at a limit. */
class StillDeflated extends UnzipPassThrough {
  static override compression = 8;
}

function unpack(packed: Buffer, room: number): Buffer {
  try {
    return inflateRawSync(packed, { maxOutputLength: Math.max(1, room) });
  } catch (error) {
    throw error instanceof RangeError ? new Problem('sheetUnpacked', { limit: MOST_UNPACKED_MEGABYTES }) : error;
  }
}

/** Unpacks a workbook without keeping it, as neither the sizes that it declares nor its own size say what reading it would take. */
export function checkWorkbook(bytes: Buffer): void {
  const parts: { isDeflated: boolean; pieces: Uint8Array[] }[] = [];
  const unzip = new Unzip((file) => {
    if (!/\.(xml|rels)$/i.test(file.name)) return;
    const part = { isDeflated: file.compression !== 0, pieces: [] as Uint8Array[] };
    file.ondata = (error, piece) => {
      if (error) throw error;
      part.pieces.push(piece);
    };
    parts.push(part);
    file.start();
  });
  unzip.register(StillDeflated);
  unzip.push(bytes, true);
  let room = MOST_UNPACKED_MEGABYTES * 1e6;
  for (const { isDeflated, pieces } of parts) {
    const xml = isDeflated ? unpack(Buffer.concat(pieces), room) : Buffer.concat(pieces);
    room -= xml.length;
    let [rows, columns] = [0, 0];
    for (const [, letters, digits] of xml.toString('latin1').matchAll(FILLED_CELL))
      [rows, columns] = [Math.max(rows, Number(digits)), Math.max(columns, columnNumber(letters))];
    if (rows * columns > MOST_CELLS) throw new Problem('sheetCells', { limit: MOST_CELLS / 1e6 });
  }
}
