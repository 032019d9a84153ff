import { Problem } from '../problem';
import { MOST_LABELS } from '../review/review';

/** A line of a YOLO or DOTA file. */
export interface Row {
  /** From 1. */
  line: number;
  cells: string[];
}

const MOST_CELLS = 20_000;

/** Leaves out blank lines and comments. */
export function* rowsOf(text: string): Generator<Row, undefined> {
  let [line, rows] = [0, 0];
  for (const [content] of text.matchAll(/[^\r\n]*(?:\r\n?|\n|$)/g)) {
    const cells = content.trim().split(/\s+/, MOST_CELLS + 1);
    if (++line > 10 * MOST_LABELS) throw new Problem('labelShapes', { limit: MOST_LABELS });
    if (cells.length > MOST_CELLS) throw new Problem('labelRow', { line, count: `>${MOST_CELLS}` });
    if (cells[0] === '' || cells[0].startsWith('#')) continue;
    if (++rows > MOST_LABELS) throw new Problem('labelShapes', { limit: MOST_LABELS });
    yield { line, cells };
  }
}
