import type { Edit, Label, Sheet } from './review';

/** The delta from one state of a photo's labels to another. The other way round, it is the undo. */
export function sheetEdit(before: Sheet | null, after: Sheet | null): Exclude<Edit['sheet'], undefined> {
  if (!after) return null;
  const untouched = new Set(before?.labels);
  const staying = new Set(after.labels.map(({ id }) => id));
  return {
    put: after.labels.filter((label) => !untouched.has(label)),
    remove: (before?.labels ?? []).filter(({ id }) => !staying.has(id)).map(({ id }) => id),
    choices: after.choices,
    accepted: after.accepted,
  };
}

/** Replaces the labels that are there by id, in place, and adds the others at the end. */
export function withLabels(labels: readonly Label[], put: readonly Label[]): Label[] {
  const byId = new Map(labels.map((label) => [label.id, label]));
  for (const label of put) byId.set(label.id, label);
  return [...byId.values()];
}

export function applySheetEdit(sheet: Sheet | null, edit: Exclude<Edit['sheet'], undefined>): Sheet | null {
  if (!edit) return null;
  const removed = new Set(edit.remove);
  const labels = withLabels(
    (sheet?.labels ?? []).filter(({ id }) => !removed.has(id)),
    edit.put,
  );
  return { labels, choices: edit.choices, accepted: edit.accepted };
}

/** The label as a person's own. */
export function confirmed(label: Label): Label {
  if (label.score === undefined) return label;
  const { score: _, ...rest } = label;
  return rest;
}

export const isShown = ({ score }: Label, minScore: number): boolean => score === undefined || score >= minScore;

/** What a person sees is what they accept: predictions hidden by the score slider are dropped. */
export function accept(sheet: Sheet, minScore: number): Sheet {
  return { ...sheet, labels: sheet.labels.filter((label) => isShown(label, minScore)).map(confirmed), accepted: true };
}
