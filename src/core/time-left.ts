import { t } from './translate';

export const timeLeft = (seconds: number): string =>
  seconds > 90 ? t('jobs.minutesLeft', { count: Math.round(seconds / 60) }) : t('jobs.secondsLeft', { count: seconds });
