import { readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { Surroundings } from '#core/formats/label-file';
import { readLabelText } from './label-text';

const CLASS_LINES = /^(classes\.txt|.*\.names|_darknet\.labels)$/i;
const DATA_YAML = /^[^.].*\.ya?ml$/i;
const MOST_MEGABYTES = 1;
/** From `labels/train` or `train/labels` to the set's own folder. */
const FOLDERS_UP = 2;

export const isClassList = (path: string): boolean =>
  CLASS_LINES.test(basename(path)) || DATA_YAML.test(basename(path));

/** Lines of names overrule a YAML beside them, as the labelling tool wrote those. */
export async function readClassLists(paths: readonly string[]): Promise<Surroundings | undefined> {
  let found: Surroundings | undefined;
  const rank = (path: string): number =>
    CLASS_LINES.test(basename(path)) ? 2 : Number(/^data(set)?\./i.test(basename(path)));
  for (const path of paths.toSorted((a, b) => rank(a) - rank(b))) {
    const { readClassLines, readDataYaml } = await import('#core/formats/class-list');
    const text = await readLabelText(path, MOST_MEGABYTES);
    if (text.trim() === '') continue;
    const list = rank(path) === 2 ? readClassLines(text) : readDataYaml(text);
    if (list) found = { ...found, ...list };
  }
  return found;
}

/** The class list nearest to a folder of YOLO files: in it, or in a folder above. */
export async function classListFor(folder: string, foldersUp = FOLDERS_UP): Promise<Surroundings | undefined> {
  const names = await readdir(folder).catch(() => []);
  const here = await readClassLists(names.filter(isClassList).map((name) => join(folder, name)));
  return here ?? (foldersUp > 0 ? classListFor(dirname(folder), foldersUp - 1) : undefined);
}
