import { tidy } from './columns';

const SEPARATOR = /[_\-. (]/g;
/** No one takes more photos of one plant, and a camera's running numbers have more digits. */
const VIEW_NUMBER = { most: 9, runningDigits: 4 };

/** Whether what follows an id in a file name may be more of another id: `1-2` and `P1_12` may be plants of their own. */
function mayGoOn(id: string, rest: string): boolean {
  const [, separator, digits] = /^(.)(\d+)/.exec(rest) ?? [];
  if (!digits || separator === '(' || digits.length >= VIEW_NUMBER.runningDigits) return false;
  return Number(digits) > VIEW_NUMBER.most || (/^\d+$/.test(id) && /[-.]/.test(separator));
}

const startsOf = (name: string): string[] =>
  [...name.matchAll(SEPARATOR)].map(({ index }) => name.slice(0, index)).reverse();

/**
 * The known id that a photo belongs to: its file name, the longest id that the name starts with before a separator
 * (`P1_2.jpg`, or Field Book's `P1_picture_….jpg`), or else its folder's name.
 */
export function matchPlant<Plant>(
  name: string,
  folder: string,
  find: (id: string) => Plant | undefined,
): Plant | undefined {
  const starts = startsOf(name).filter((id) => !mayGoOn(id, name.slice(id.length)));
  return [name, ...starts, folder].reduce<Plant | undefined>((found, id) => found ?? find(tidy(id)), undefined);
}

/** The same for ids that differ only in case, separators or leading zeros. */
export const looseId = (id: string): string =>
  (
    tidy(id)
      .toLowerCase()
      .match(/\d+|\p{L}+/gu) ?? []
  )
    .map((part) => part.replace(/^0+(?=\d)/, ''))
    .join(' ');

/** The loose ids of the plants that a photo may be of, likeliest first. */
export const possibleIds = (name: string, folder: string): string[] => [name, ...startsOf(name), folder].map(looseId);
