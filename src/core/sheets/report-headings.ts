import { LANGUAGES, t } from '../translate';

/** Each of our reports has one of these columns in its first table, and no person's sheet would. */
const TELLING = [
  'columns.plantInPhoto',
  'statistics.unpaired',
  'statistics.rawMean',
  'statistics.measuredBy',
  'models.columns.bestThreshold',
] as const;

let headings: Set<string> | undefined;

/** As CSV names it, or as a workbook heads it in any language. */
export function isReportHeading(heading: string): boolean {
  headings ??= new Set(
    TELLING.flatMap((key) => [key.split('.').at(-1) ?? '', ...LANGUAGES.map((lng) => t(key, { lng }))]).map((text) =>
      text.toLowerCase(),
    ),
  );
  return headings.has(heading.toLowerCase());
}
