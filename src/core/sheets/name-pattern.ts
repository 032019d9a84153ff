import { groupsOf } from '../numbers';
import { Problem } from '../problem';
import { tidy } from './columns';

const FIELDS = ['site', 'block', 'plot', 'variety', 'plant'] as const;
type Field = (typeof FIELDS)[number];
export type NamedParts = Partial<Record<Field, string>>;

/** In place of a pattern: the QR or bar code in the photo names its plant. */
export const BY_CODE = '{code}';
const MOST_GAPS = 6;
const GAP = /(\{[^{}]*\}|\*)/;

export interface NamePreview {
  photos: number;
  matched: number;
  plants: number;
  examples: { photo: string; plant: string | null; parts: NamedParts }[];
}

/**
 * Reads the end of a photo's path, less its extension, by a pattern such as `{variety}/{plant}_*`. A field or a star
 * takes as much as it can, so `{plant}_*` gives `A_B` for `A_B_1`.
 */
export function namePattern(pattern: string): (path: string) => NamedParts | undefined {
  const pieces = tidy(pattern)
    .replaceAll('\\', '/')
    .replace(/\.(jpe?g|png|tiff?|webp|hei[cf])$/i, '')
    .split(GAP);
  const gaps = pieces.filter((_, index) => index % 2 === 1);
  const fields = gaps.filter((gap) => gap !== '*').map((gap) => gap.slice(1, -1));
  const isSound =
    fields.every((field) => FIELDS.some((known) => known === field)) &&
    new Set(fields).size === fields.length &&
    ['plant', 'plot', 'variety'].some((field) => fields.includes(field)) &&
    gaps.length <= MOST_GAPS &&
    pieces.every((text, index) => index % 2 === 1 || !/[{}]/.test(text)) &&
    pieces.slice(1, -1).every(Boolean);
  if (!isSound) throw new Problem('namePattern', { fields: FIELDS.map((field) => `{${field}}`).join(' ') });
  const source = pieces.map((text, index) => {
    if (index % 2 === 0) return text.replace(/[$()+.?[\]^|]/g, '\\$&');
    return text === '*' ? '[^/]*' : `(?<${text.slice(1, -1)}>[^/]+)`;
  });
  const expression = new RegExp(`(?:^|/)${source.join('')}$`, 'i');
  return (path) => {
    const groups = expression.exec(tidy(path.replaceAll('\\', '/').replace(/\.[^./]*$/, '')))?.groups;
    return groups && Object.fromEntries(Object.entries(groups).map(([field, text]) => [field, text.trim()]));
  };
}

/** Its place goes into a plant's name, as in a sheet where every plot has a plant 1. */
export const plantNameOf = ({ site, block, plot, variety, plant }: NamedParts): string =>
  [site, block, plot ?? variety, plant].filter(Boolean).join('-');

const NUMBERED = {
  '{plant}_*': /^(.+)_(\d{1,2}|[a-z])$/i,
  '{plant}-*': /^(.+)-(\d{1,2}|[a-z])$/i,
  '{plant} (*)': /^(.+) \(\d+\)$/,
};
const MOST_VIEWS = 12;

/** A pattern for file names like `P1_1`, `P1_2`, `P2_1`. A camera's running numbers make no such small groups. */
export function suggestPattern(stems: readonly string[]): string | undefined {
  return Object.entries(NUMBERED).find(([, numbered]) => {
    const plants = stems.flatMap((stem) => numbered.exec(stem)?.[1] ?? []);
    const groups = groupsOf(plants, (plant) => plant).filter(({ length }) => length > 1 && length <= MOST_VIEWS);
    return groups.flat().length > stems.length / 2 && (groups.length > 1 || stems.length <= 4);
  })?.[0];
}
