import { isUtf8 } from 'node:buffer';
import { readFile, stat } from 'node:fs/promises';
import { LIMITS } from '../../../core/formats/limits';
import { Problem } from '../../../core/problem';

/** LabelImg writes its class list, and old labelme its JSON, in the system's encoding. */
const ENCODINGS = ['GB18030', 'UTF-16LE', 'UTF-16BE'];

export async function textOf(bytes: Buffer): Promise<string> {
  const guesses = isUtf8(bytes) ? [] : (await import('chardet')).analyse(bytes.subarray(0, 100_000));
  return new TextDecoder(guesses.find(({ name }) => ENCODINGS.includes(name))?.name).decode(bytes);
}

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
