import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, realpath, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { MANIFEST_FILE } from '../../../core/dataset/manifest';
import { Problem } from '../../../core/problem';
import { readManifest, sha256 } from './manifest-file';

/** What a file manager leaves in a folder that was only looked at. */
const LITTER = /^(\.DS_Store|Thumbs\.db|desktop\.ini)$/i;

/** Passes a folder that is missing or empty, or that holds an earlier export in which nothing was added or changed. */
async function checkIsOurs(folder: string): Promise<void> {
  if (!existsSync(folder)) return;
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'ENOTDIR' ? new Problem('exportIsFile', { path: folder }) : error;
  });
  const first = entries.find(({ name }) => !LITTER.test(name));
  if (!first) return;
  const manifest = await readManifest(join(folder, MANIFEST_FILE));
  if (!manifest) throw new Problem('exportFolderTaken', { path: folder });
  const hashes = new Map([...manifest.photos, ...manifest.files].map(({ file, sha256 }) => [file, sha256]));
  for (const entry of await readdir(folder, { withFileTypes: true, recursive: true })) {
    const path = join(entry.parentPath, entry.name);
    const name = relative(folder, path).replaceAll(sep, '/');
    if (entry.isDirectory() || name === MANIFEST_FILE || LITTER.test(entry.name)) continue;
    if (!entry.isFile() || !hashes.has(name) || hashes.get(name) !== sha256(await readFile(path)))
      throw new Problem('exportChanged', { path: folder, name });
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

const draftStart = (folder: string): string => `.${basename(folder)}.internode-draft-`;

async function removeDeadDrafts(folder: string): Promise<void> {
  for (const name of await readdir(dirname(folder))) {
    const pid = name.startsWith(draftStart(folder)) && /^\d+$/.exec(name.slice(draftStart(folder).length));
    if (pid && !isRunning(Number(pid[0]))) await rm(join(dirname(folder), name), { recursive: true, force: true });
  }
}

/** Writes a file by its path in the export, and gives its hash. */
export type AddFile = (name: string, data: string | Uint8Array) => Promise<string>;

/** Has `fill` write into a hidden folder beside the one wanted, which takes its place only once it is whole. */
export async function writeExportFolder<T>(wanted: string, fill: (add: AddFile) => Promise<T>): Promise<T> {
  const folder = await realpath(wanted).catch(() => resolve(wanted));
  await checkIsOurs(folder);
  await mkdir(dirname(folder), { recursive: true });
  await removeDeadDrafts(folder);
  const draft = join(dirname(folder), draftStart(folder) + process.pid);
  const [fresh, old] = [join(draft, 'new'), join(draft, 'old')];
  await mkdir(draft);
  const made = new Map<string, Promise<unknown>>();
  try {
    const result = await fill(async (name, data) => {
      const path = join(fresh, name);
      if (!made.has(dirname(path))) made.set(dirname(path), mkdir(dirname(path), { recursive: true }));
      await made.get(dirname(path));
      await writeFile(path, data, { flag: 'wx' });
      return sha256(data);
    });
    // A long export leaves time for someone to put something there.
    await checkIsOurs(folder);
    if (existsSync(folder)) await rename(folder, old);
    await rename(fresh, folder).catch(async (error: unknown) => {
      if (existsSync(old)) await rename(old, folder);
      throw error;
    });
    return result;
  } finally {
    await rm(draft, { recursive: true, force: true, maxRetries: 3 });
  }
}
