import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { app } from 'electron';
import { z } from 'zod';
import { outcomeOf } from '#core/problem';
import { PROJECT_FILE } from '../engine/files/project-layout';
import { writeWhole } from '../engine/files/write-whole';

const MOST_RECENT = 8;
const listFile = (): string => join(app.getPath('userData'), 'recent-projects.json');

async function listed(): Promise<string[]> {
  const read = await outcomeOf(async () => z.array(z.string()).parse(JSON.parse(await readFile(listFile(), 'utf8'))));
  return 'value' in read ? read.value : [];
}

/** Newest first. One on an unplugged drive is left out, but not forgotten. */
export async function recentFolders(): Promise<string[]> {
  return (await listed()).filter((folder) => existsSync(join(folder, PROJECT_FILE)));
}

/** A list that cannot be written is no reason not to open a project. */
export async function rememberFolder(folder: string): Promise<void> {
  const folders = [...new Set([folder, ...(await listed())])].slice(0, MOST_RECENT);
  await outcomeOf(() => writeWhole(listFile(), JSON.stringify(folders)));
}
