import { Problem } from '../problem';

export const LIMITS = {
  megabytes: 200,
  nesting: 64,
  shapesInFile: 1_000_000,
  /** XML tags, or JSON objects and lists. */
  parts: 4_000_000,
};

/** Counts a mark in the raw text, so that a file past a limit is refused before parsing it costs time and memory. */
export function refuseMoreThan(limit: number, mark: string, text: string): void {
  let count = 0;
  for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1))
    if (++count > limit) throw new Problem(limit === LIMITS.parts ? 'labelParts' : 'labelShapes', { limit });
}
