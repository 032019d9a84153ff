import { Problem } from '../problem';

export const LIMITS = {
  /** As text, a file may take twice its size beside its bytes, and a refusal must fit in 500 MB. */
  megabytes: 130,
  nesting: 64,
  shapesInFile: 1_000_000,
  pointsInShape: 100_000,
  /** XML tags, or JSON objects and lists. */
  parts: 4_000_000,
  /** XML attributes, or JSON values. */
  values: 16_000_000,
};

type Excess = 'labelShapes' | 'labelParts' | 'labelValues' | 'labelPoints' | 'labelNesting';

export function refuseOver(limit: number, count: number, excess: Excess): void {
  if (count > limit) throw new Problem(excess, { limit });
}

/** Counts a mark in the raw text, so that a file past a limit is refused before parsing it costs time and memory. */
export function refuseMarksOver(limit: number, mark: string, text: string, excess: Excess): void {
  let count = 0;
  for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) refuseOver(limit, ++count, excess);
}
