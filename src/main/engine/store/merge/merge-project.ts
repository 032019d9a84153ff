import { createReadStream, existsSync } from 'node:fs';
import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import pMap from 'p-map';
import type { MergeCounts } from '#core/conflicts';
import { outcomeOf, Problem } from '#core/problem';
import type { Progress, Settings } from '#core/project';
import { isIntact, readHashed } from '../../files/hashed-file';
import { modelPath, photoPath, PROJECT_FILE } from '../../files/project-layout';
import { makeFolder, writeWhole } from '../../files/write-whole';
import { backUp, copyDatabase } from '../backups/backups';
import { Database } from '../database';
import { refile } from '../filing';
import { modelFiles } from '../models';
import { storedFiles } from '../photos';
import { isProject, type Project } from '../project';
import { readSettings } from '../settings';
import { mergeOpenConflicts } from './merge-conflicts';
import { mergeModels, mergeSplits } from './merge-models';
import { mergePhotos } from './merge-photos';
import { mergePlants } from './merge-plants';
import { Merger } from './merger';

/** Copies a file that is named by its SHA-256, unless a whole copy is there. False if the source is missing or is not what its name says. */
async function fetchFile(from: string, to: string, hash: string): Promise<boolean> {
  if (await isIntact({ path: to, hash })) return true;
  const read = await outcomeOf(() => readHashed({ path: from, hash }));
  if ('problem' in read) return false;
  await writeWhole(to, read.value);
  return true;
}

/** Copies the photos and models that our folder lacks, and gives the hashes of all that are then there. */
async function fetchFiles(
  theirs: Database,
  from: string,
  to: string,
  onProgress: (progress: Progress) => void,
): Promise<Set<string>> {
  const files = [
    ...storedFiles(theirs)
      .filter(({ isDeleted }) => !isDeleted)
      .map((file) => ({ ...file, pathIn: (folder: string) => photoPath(folder, file) })),
    ...modelFiles(theirs).map(({ hash }) => ({ hash, pathIn: (folder: string) => modelPath(folder, hash) })),
  ];
  const atHand = new Set<string>();
  let done = 0;
  async function fetch({ hash, pathIn }: (typeof files)[number]): Promise<void> {
    if (await fetchFile(pathIn(from), pathIn(to), hash)) atHand.add(hash);
    onProgress({ done: ++done, total: files.length, secondsLeft: null });
  }
  await pMap(files, fetch, { concurrency: 4 });
  return atHand;
}

/** Ours, with their classes, traits and checks added, and their scale if we have neither one nor a photo. */
function mergedSettings(ours: Settings, theirs: Settings, isEmpty: boolean): Partial<Settings> {
  const classes = theirs.classes.filter(({ name }) => ours.classes.every((own) => own.name !== name));
  return {
    classes: [...ours.classes, ...classes.map((style) => ({ ...style, key: '' }))],
    rulerTraits: [...new Set([...ours.rulerTraits, ...theirs.rulerTraits])],
    checks: [...new Set([...ours.checks, ...theirs.checks])],
    ...(isEmpty && {
      discCm: ours.discCm ?? theirs.discCm,
      cmPerPx: ours.cmPerPx ?? theirs.cmPerPx,
      discAsked: ours.discAsked || theirs.discAsked,
    }),
  };
}

/** Adds another project's work to this one, all of it or none. The other is only read, and merging it again adds nothing. */
export async function mergeProject(
  project: Project,
  other: string,
  onProgress: (progress: Progress) => void,
): Promise<MergeCounts> {
  const { db, folder } = project;
  if (!isProject(other)) throw new Problem('notAProject', { path: other });
  if ((await realpath(other)) === (await realpath(folder))) throw new Problem('mergeItself');
  makeFolder(join(folder, 'cache'));
  const scratch = await mkdtemp(join(folder, 'cache', 'merge-'));
  let theirs: Database | undefined;
  try {
    // It may be of an older format, and only the copy is brought up to date.
    const [original, copy] = [other, scratch].map((each) => join(each, PROJECT_FILE));
    // One that is not in use is a single file, and may lie on a disk that cannot be written to.
    if (existsSync(`${original}-wal`)) copyDatabase(original, copy);
    else await writeWhole(copy, createReadStream(original), { flush: false });
    theirs = new Database(copy);
    const settings = readSettings(theirs);
    if (settings.isSample && !project.settings.isSample) throw new Problem('mergeSample');
    if (settings.task !== project.settings.task) throw new Problem('mergeTask', { task: settings.task });
    const merger = new Merger(db, theirs, resolve(other));
    const atHand = await fetchFiles(theirs, other, folder, onProgress);
    backUp(folder, 'merge');
    db.transaction(() => {
      project.change(mergedSettings(project.settings, settings, !db.one('SELECT 1 FROM photos')));
      mergePlants(merger);
      mergePhotos(merger, atHand);
      mergeModels(merger, atHand);
      mergeSplits(merger);
      mergeOpenConflicts(merger, folder);
      refile(db);
    });
    return merger.counts;
  } finally {
    theirs?.close();
    await rm(scratch, { recursive: true, force: true });
  }
}
