import { distance, type Point } from './point';

/** Pairs points off, nearest first and no further apart than `reach`: from an index of `ours` to one of `theirs`. */
export function pairPoints(ours: Point[], theirs: Point[], reach: number): Map<number, number> {
  const candidates = ours.flatMap((a, from) => theirs.map((b, to) => ({ from, to, apart: distance(a, b) })));
  const pairs = new Map<number, number>();
  const taken = new Set<number>();
  for (const { from, to } of candidates.filter(({ apart }) => apart <= reach).sort((a, b) => a.apart - b.apart)) {
    if (pairs.has(from) || taken.has(to)) continue;
    pairs.set(from, to);
    taken.add(to);
  }
  return pairs;
}
