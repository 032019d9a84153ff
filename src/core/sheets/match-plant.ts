import { tidy } from './columns';

/**
 * The known id that a photo belongs to: its file name, the longest id that the name starts with before a separator
 * (`P1_2.jpg`, or Field Book's `P1_picture_….jpg`), or else its folder's name.
 */
export function matchPlant<Plant>(
  stem: string,
  folder: string,
  find: (id: string) => Plant | undefined,
): Plant | undefined {
  const starts = [...stem.matchAll(/[_\-. (]/g)].map(({ index }) => stem.slice(0, index)).reverse();
  return [stem, ...starts, folder].reduce<Plant | undefined>((found, id) => found ?? find(tidy(id)), undefined);
}
