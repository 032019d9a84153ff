import i18next from 'i18next';
import english from '../../resources/translations/en';
import chinese from '../../resources/translations/zh-CN';
import type { ProblemData } from './problem';

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: { translation: typeof english };
  }
}

export const LANGUAGES = ['en', 'zh-CN'] as const;
export type Language = (typeof LANGUAGES)[number];
export const LANGUAGE_WISHES = ['system', ...LANGUAGES] as const;
export type LanguageWish = (typeof LANGUAGE_WISHES)[number];

/** Each in its own words, so that it can be found from any other. */
export const LANGUAGE_NAMES: Record<Language, string> = { en: 'English', 'zh-CN': '简体中文' };

const translator = i18next.createInstance();
// Nothing here is put into markup as it is: React and the sheet writers escape for themselves.
void translator.init({
  lng: 'en',
  fallbackLng: 'en',
  resources: { en: { translation: english }, 'zh-CN': { translation: chinese } },
  interpolation: { escapeValue: false },
  initAsync: false,
  showSupportNotice: false,
});

/** Every text that a user sees comes from resources/translations through this. */
export const t = translator.t;

export const language = (): Language => translator.language as Language;
export const setLanguage = (wanted: Language): void => void translator.changeLanguage(wanted);
export const languageOfLocale = (locale: string): Language => (/^zh\b/i.test(locale) ? 'zh-CN' : 'en');

export const explain = ({ code, details }: ProblemData): string => t(`problems.${code}`, { replace: details });
