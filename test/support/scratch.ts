import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

/** Gives a function that makes empty folders, all removed after the file's tests. */
export function scratchFolders() {
  const root = mkdtempSync(join(tmpdir(), 'internode-test-'));
  afterAll(() => rmSync(root, { recursive: true, force: true }));
  return () => mkdtempSync(join(root, '试验 '));
}
