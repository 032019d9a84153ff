import { isUtf8 } from 'node:buffer';

/** Excel, LabelImg and old labelme write in the system's encoding. */
const ENCODINGS = ['GB18030', 'UTF-16LE', 'UTF-16BE'];

export async function textOf(bytes: Buffer): Promise<string> {
  const guesses = isUtf8(bytes) ? [] : (await import('chardet')).analyse(bytes.subarray(0, 100_000));
  return new TextDecoder(guesses.find(({ name }) => ENCODINGS.includes(name))?.name).decode(bytes);
}
