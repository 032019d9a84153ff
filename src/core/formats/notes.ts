/** What can happen to a shape on its way in or out. Each is counted, and said in the translation table's `dataset.notes`. */
export const NOTES = [
  'unsupported',
  'crowd',
  'keypoints',
  'outline',
  'quadrilateral',
  'point',
  'difficult',
  'extraColumn',
  'unnamed',
  'overEdge',
  'turned',
  'rotationLost',
  'clipped',
  'outside',
  'rounded',
  'respelled',
  'scoreLost',
  'skeletonChanged',
  'linksBroken',
] as const;
export type Note = (typeof NOTES)[number];
export type Tally = Partial<Record<Note, number>>;

export function note(tally: Tally, what: Note, count = 1): void {
  if (count > 0) tally[what] = (tally[what] ?? 0) + count;
}

export function addTally(tally: Tally, more: Tally): void {
  for (const what of NOTES) note(tally, what, more[what] ?? 0);
}
