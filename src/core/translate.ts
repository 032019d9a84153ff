import i18next from 'i18next';
import english from '../../resources/translations/en';
import type { ProblemData } from './problem';

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: { translation: typeof english };
  }
}

export const LANGUAGES = ['en'] as const;

const translator = i18next.createInstance();
// Nothing here is put into markup as it is: React and the sheet writers escape for themselves.
void translator.init({
  lng: 'en',
  resources: { en: { translation: english } },
  interpolation: { escapeValue: false },
  initAsync: false,
  showSupportNotice: false,
});

/** Every text that a user sees comes from resources/translations through this. */
export const t = translator.t;

export const language = (): string => translator.language;

export const explain = ({ code, details }: ProblemData): string => t(`problems.${code}`, { replace: details });
