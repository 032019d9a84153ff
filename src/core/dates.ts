import { language } from './translate';

/** An ISO 8601 time as people read it, in the machine's time zone. */
export const timeText = (iso: string): string =>
  new Date(iso).toLocaleString(language(), { dateStyle: 'medium', timeStyle: 'short' });
