import { cornersOf } from '../geometry/box';
import { Problem } from '../problem';
import { decimals, shapesOnPhoto } from './fit';
import type { LabelFile, NamedLabels, Writer } from './label-file';
import { note, type Tally } from './notes';
import type { Row } from './rows';
import { boxOfCorners, isDecimal, pointsOf, shapeOf } from './shapes';

const isHeader = ({ cells }: Row): boolean => /^(imagesource|gsd|acquisition)\b/i.test(cells[0]);

/** A class may be named by a number too: then the row is known from YOLO's by its pixels and its last column. */
export function isDotaRow(row: Row): boolean {
  const { cells } = row;
  if (isHeader(row)) return true;
  if (cells.length < 9 || !cells.slice(0, 8).every(isDecimal)) return false;
  if (!isDecimal(cells[8])) return true;
  return cells.length === 10 && /^[012]$/.test(cells[9]) && cells.slice(1, 8).some((cell) => Number(cell) > 3);
}

export function readDota(rows: readonly Row[]): LabelFile {
  const notes: Tally = {};
  const shapes = rows
    .filter((row) => !isHeader(row))
    .map(({ line, cells }) => {
      if (cells.length < 9) throw new Problem('labelRow', { line, count: cells.length });
      const words = cells.slice(8);
      if (words.length > 1 && /^[012]$/.test(words[words.length - 1]) && words.pop() !== '0') note(notes, 'difficult');
      return shapeOf(words.join(' '), boxOfCorners(pointsOf(cells.slice(0, 8), 'x y', line), notes), line);
    });
  return { format: 'dota', photos: [{ shapes, notes }] };
}

/** A row's cells are split at spaces. */
export const dotaName = (label: string): string => label.replace(/\s/g, '_');

/** With no header and no negative coordinate: yolov5_obb drops the whole photo for either. */
export const writeDota: Writer<NamedLabels> = (photo, _classNames, notes) =>
  shapesOnPhoto(photo, notes)
    .map((shape) => {
      const coordinates = cornersOf(shape).flat();
      if (Math.min(...coordinates) < -0.01) note(notes, 'clipped');
      if (dotaName(shape.label) !== shape.label) note(notes, 'respelled');
      return `${coordinates.map((value) => decimals(Math.max(0, value), 4)).join(' ')} ${dotaName(shape.label)} 0\n`;
    })
    .join('');
