import { open } from 'node:fs/promises';

/** A file's first bytes as text, however large it is. */
export async function startOf(path: string, length = 200): Promise<string> {
  const file = await open(path);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(length)).finally(() => file.close());
  return buffer.toString('utf8', 0, bytesRead);
}
