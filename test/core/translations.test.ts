import { expect, test } from 'vitest';
import { columnOf } from '#core/sheets/columns';
import { isReportHeading } from '#core/sheets/report-headings';
import { MEASURED_TRAITS } from '#core/traits/trait-names';
import english from '../../resources/translations/en';
import chinese from '../../resources/translations/zh-CN';

const flat = (texts, path = '') =>
  Object.entries(texts).flatMap(([key, text]) =>
    typeof text === 'string' ? [[path + key, text]] : flat(text, `${path}${key}.`),
  );

/** Each text's placeholders, by key. Chinese has one plural form. */
const shapeOf = (texts) =>
  Object.fromEntries(
    flat(texts)
      .filter(([key]) => !key.endsWith('_one'))
      .map(([key, text]) => [key, [...new Set(text.match(/\{\{.*?\}\}/g))].sort()]),
  );

test('Chinese has every text and no other, with the same placeholders', () => {
  expect(shapeOf(chinese)).toEqual(shapeOf(english));
});

test('no sentence is left in English', () => {
  const untranslated = flat(chinese).filter(
    ([, text]) => !/\p{Script=Han}/u.test(text) && /[a-z]{3,} [a-z]{3,}/.test(text),
  );
  expect(untranslated).toEqual([]);
});

test('a trait’s name in either language is understood as a sheet’s heading, and our own reports are known', () => {
  for (const texts of [english, chinese]) {
    const read = MEASURED_TRAITS.map((trait) => columnOf(texts.traits[trait], {}).trait);
    expect(read).toEqual(MEASURED_TRAITS);
    expect(isReportHeading(texts.statistics.rawMean)).toBe(true);
  }
});
