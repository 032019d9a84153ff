import type { ModelComparison } from '../model/catalogue';
import { headlineOf } from '../scoring/model-figures';
import { t } from '../translate';

/** Accepted photos: what Teach needs, and the latest so many that it takes. */
export const TEACHING_PHOTOS = { fewest: 5, most: 60 };
/** Counting needs no tighter fit. */
export const TEACHING_IOU = 0.3;
/** The places in the array that a teaching worker shares with its caller. */
export const SIGNALS = { stop: 0, done: 1 };

/** A taught model that is not the project's yet. */
export interface Draft {
  photos: number;
  comparison: ModelComparison;
  /** The unreviewed photo that it is least sure of. */
  next: { id: string; name: string } | null;
}

/** Teaching as the window shows it. While it is on, each accepted photo is learned from at once. */
export interface TeachingState {
  accepted: number;
  /** From 0 to 1, while a head is being fitted. */
  done: number | null;
  draft: Draft | null;
}

export function draftScore({ photos, comparison: { figures, old } }: Draft): string {
  const [score, before] = [figures, old?.figures].map((each) => each && headlineOf(each).toFixed(2));
  return t(old ? 'teach.scoreBeside' : 'teach.score', { count: photos, score, before, name: old?.name });
}
