import type { FileProblem } from './project';
import { t } from './translate';

/** What a check of a project looked at, and what it found wrong. */
export interface ProjectCheck {
  photos: number;
  models: number;
  backups: number;
  problems: FileProblem[];
}

export function checkSentence({ problems, ...checked }: ProjectCheck): string {
  const verdict = problems.length > 0 ? t('check.faults', { count: problems.length }) : t('check.sound');
  return `${t('check.checked', checked)} ${verdict}`;
}
