import { readFile, stat } from 'node:fs/promises';
import { LIMITS } from '#core/formats/limits';
import { Problem } from '#core/problem';
import { textOf } from '../text-of';

export async function readLabelText(path: string, megabytes = LIMITS.megabytes): Promise<string> {
  if ((await stat(path)).size > megabytes * 1e6) throw new Problem('fileTooLarge', { limit: megabytes });
  return textOf(await readFile(path));
}

/** Only YOLO and DOTA say "nothing here" with an empty file. Any other was cut short. */
export async function readLabelFileText(path: string): Promise<string> {
  const text = await readLabelText(path);
  if (!/\S/.test(text) && !/\.txt$/i.test(path)) throw new Problem('labelEmpty');
  return text;
}
