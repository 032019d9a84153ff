import { MOST_LABELS } from '../annotation/annotation';
import { LIMITS, refuseOver } from './limits';

/** A line of a YOLO or DOTA file. */
export interface Row {
  /** From 1. */
  line: number;
  cells: string[];
}

/** Leaves out blank lines and comments. */
export function* rowsOf(text: string): Generator<Row, undefined> {
  let [line, rows, values] = [0, 0, 0];
  for (const [content] of text.matchAll(/[^\r\n]*(?:\r\n?|\n|$)/g)) {
    const cells = content.trim().split(/\s+/, 2 * LIMITS.pointsInShape + 4);
    refuseOver(LIMITS.shapesInFile, ++line, 'labelShapes');
    if (cells[0] === '' || cells[0].startsWith('#')) continue;
    refuseOver(MOST_LABELS, ++rows, 'labelShapes');
    refuseOver(LIMITS.parts, (values += cells.length), 'labelValues');
    yield { line, cells };
  }
}
