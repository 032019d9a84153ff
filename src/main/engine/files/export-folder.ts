import { existsSync } from 'node:fs';
import { access, constants, mkdtemp, readdir, readFile, realpath, rm, stat } from 'node:fs/promises';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { MANIFEST_FILE } from '#core/dataset/manifest';
import { outcomeOf, Problem } from '#core/problem';
import { readManifest } from './labels/manifest-file';
import { sha256 } from './sha256';
import { makeFolder, move, writeWhole } from './write-whole';

/** What a file manager leaves in a folder that was only looked at. */
const LITTER = /^(\.DS_Store|Thumbs\.db|desktop\.ini)$/i;
/** With the number of the process that writes it. */
const DRAFT = /^\.internode-draft-(\d+)-/;

/** Passes a folder that is missing or empty, or that holds an earlier export in which nothing was added or changed. */
async function checkIsOurs(folder: string): Promise<void> {
  if (!existsSync(folder)) return;
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'ENOTDIR' ? new Problem('exportIsFile', { path: folder }) : error;
  });
  if (entries.every(({ name }) => LITTER.test(name) || DRAFT.test(name))) return;
  const manifest = await readManifest(join(folder, MANIFEST_FILE));
  if (!manifest) throw new Problem('exportFolderTaken', { path: folder });
  const hashes = new Map([...manifest.photos, ...manifest.files].map(({ file, sha256 }) => [file, sha256]));
  for (const entry of await readdir(folder, { withFileTypes: true, recursive: true })) {
    const path = join(entry.parentPath, entry.name);
    const name = relative(folder, path).replaceAll(sep, '/');
    if (entry.isDirectory() || name === MANIFEST_FILE || DRAFT.test(name) || LITTER.test(entry.name)) continue;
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

async function removeDeadDrafts(place: string): Promise<void> {
  for (const name of await readdir(place)) {
    const pid = DRAFT.exec(name)?.[1];
    if (pid && !isRunning(Number(pid))) await rm(join(place, name), { recursive: true, force: true });
  }
}

/** A mounted volume cannot be swapped for another folder, and a shell would be left behind in a swapped one. */
async function mustStay(folder: string): Promise<boolean> {
  if (!existsSync(folder)) return false;
  const [own, parent] = await Promise.all([stat(folder), stat(dirname(folder))]);
  const isParentLocked = 'problem' in (await outcomeOf(() => access(dirname(folder), constants.W_OK)));
  return folder === process.cwd() || own.dev !== parent.dev || isParentLocked;
}

/** Makes every move or, as far as can be, none. */
async function moveAll(moves: [from: string, to: string][]): Promise<void> {
  let done = 0;
  try {
    for (; done < moves.length; done++) await move(...moves[done]);
  } catch (error) {
    for (const [from, to] of moves.slice(0, done).reverse()) await move(to, from);
    throw error;
  }
}

/** The manifest comes last, so that a folder that has one is whole. */
async function entryMoves(from: string, to: string): Promise<[string, string][]> {
  const names = (await readdir(from)).filter((name) => !DRAFT.test(name));
  makeFolder(to);
  return names
    .sort((a, b) => Number(a === MANIFEST_FILE) - Number(b === MANIFEST_FILE))
    .map((name) => [join(from, name), join(to, name)]);
}

/** Writes a file by its path in the export, and gives its hash. */
export type AddFile = (name: string, data: string | Uint8Array) => Promise<string>;

/** Has `fill` write into a hidden draft, which takes the wanted folder's place only once it is whole. */
export async function writeExportFolder<T>(wanted: string, fill: (add: AddFile) => Promise<T>): Promise<T> {
  const folder = await realpath(wanted).catch(() => resolve(wanted));
  await checkIsOurs(folder);
  const place = (await mustStay(folder)) ? folder : dirname(folder);
  makeFolder(place);
  await removeDeadDrafts(place);
  const draft = await mkdtemp(join(place, `.internode-draft-${process.pid}-`));
  const [fresh, old] = [join(draft, 'new'), join(draft, 'old')];

  try {
    const result = await fill(async (name, data) => {
      await writeWhole(join(fresh, name), data, { flush: false });
      return sha256(data);
    });
    // A long export leaves time for someone to put something there.
    await checkIsOurs(folder);
    if (place === folder)
      await moveAll([...(await entryMoves(folder, old)).reverse(), ...(await entryMoves(fresh, folder))]);
    else
      await moveAll(
        existsSync(folder)
          ? [
              [folder, old],
              [fresh, folder],
            ]
          : [[fresh, folder]],
      );
    return result;
  } finally {
    await rm(draft, { recursive: true, force: true, maxRetries: 3 });
  }
}
