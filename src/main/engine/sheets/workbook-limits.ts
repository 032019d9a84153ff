import { Unzip, UnzipInflate } from 'fflate';
import { Problem } from '../../../core/problem';

export const MOST_CELLS = 10_000_000;
const MOST_UNPACKED_MEGABYTES = 100;
/** Deflate packs a thousandfold at most, so no piece unpacks to much. */
const PIECE = 4096;
const FILLED_CELL = /\br=["']([A-Z]{1,3})(\d{1,8})["'][^<>]{0,200}(?<!\/)>/g;

const columnNumber = (letters: string): number =>
  [...letters].reduce((number, letter) => 26 * number + letter.charCodeAt(0) - 64, 0);

/** Unpacks a workbook without keeping it, as neither the sizes that it declares nor its own size say what reading it would take. */
export function checkWorkbook(bytes: Buffer): void {
  let unpacked = 0;
  const unzip = new Unzip((file) => {
    if (!/\.(xml|rels)$/i.test(file.name)) return;
    let [rows, columns, tail] = [0, 0, ''];
    file.ondata = (error, data) => {
      if (error) throw error instanceof Problem ? error : new Problem('sheetFormat');
      unpacked += data.length;
      if (unpacked > MOST_UNPACKED_MEGABYTES * 1e6)
        throw new Problem('sheetUnpacked', { limit: MOST_UNPACKED_MEGABYTES });
      const text = tail + Buffer.from(data.buffer, data.byteOffset, data.length).toString('latin1');
      tail = text.slice(-256);
      for (const [, letters, digits] of text.matchAll(FILLED_CELL))
        [rows, columns] = [Math.max(rows, Number(digits)), Math.max(columns, columnNumber(letters))];
      if (rows * columns > MOST_CELLS) throw new Problem('sheetCells', { limit: MOST_CELLS / 1e6 });
    };
    file.start();
  });
  unzip.register(UnzipInflate);
  for (let at = 0; at < bytes.length; at += PIECE)
    unzip.push(bytes.subarray(at, at + PIECE), at + PIECE >= bytes.length);
}
