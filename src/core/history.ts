import type english from '../../resources/translations/en';
import type { Edit } from './annotation/edits';
import type { Reading } from './sheets/ruler';
import { t } from './translate';

/** What a person did, as undo and redo name it. */
export interface StepName {
  action: keyof typeof english.history.actions;
  /** The name of the one photo, sheet or project that it was about. */
  subject?: string;
  /** Of a step that changed only these photos. */
  photoIds?: string[];
  /** Of a step that changed only readings: the first of them. */
  reading?: Omit<Reading, 'value'>;
}

export function actionOf({
  review,
  correction,
  overrules,
  excludedFor,
  isDeleted,
  isAccepting,
}: Edit): StepName['action'] {
  if (correction) return 'scale';
  if (overrules) return 'overrule';
  if (excludedFor !== undefined) return excludedFor === null ? 'include' : 'exclude';
  if (isDeleted !== undefined) return isDeleted ? 'deletePhoto' : 'undelete';
  if (!review) return 'backToPrediction';
  return isAccepting ? 'accept' : 'labels';
}

export function stepText({ action, subject, photoIds = [] }: StepName): string {
  return t(`history.actions.${action}`, { subject: subject ?? t('history.photos', { count: photoIds.length }) });
}
