import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { app } from 'electron';
import { outcomeOf } from '#core/problem';
import { LANGUAGE_WISHES, languageOfLocale, setLanguage, type LanguageWish } from '#core/translate';
import { writeWhole } from '../engine/files/write-whole';

const wishFile = (): string => join(app.getPath('userData'), 'language');

function follow(wish: LanguageWish): void {
  setLanguage(wish === 'system' ? languageOfLocale(app.getPreferredSystemLanguages().at(0) ?? '') : wish);
}

/** Speaks the language that was chosen on this machine, or else the system's, and gives that choice. */
export async function loadLanguage(): Promise<LanguageWish> {
  const stored = await outcomeOf(() => readFile(wishFile(), 'utf8'));
  const wish = LANGUAGE_WISHES.find((each) => 'value' in stored && stored.value === each) ?? 'system';
  follow(wish);
  return wish;
}

export async function chooseLanguage(wish: LanguageWish): Promise<void> {
  await writeWhole(wishFile(), wish);
  follow(wish);
}
