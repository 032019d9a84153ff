import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { app, dialog, type BrowserWindow, type OpenDialogOptions, type SaveDialogOptions } from 'electron';
import { outcomeOf } from '#core/problem';
import { makeFolder, writeWhole } from '../../engine/files/write-whole';

/** Each kind of dialog opens where the last of its kind ended. */
type Purpose = 'projects' | 'inputs' | 'outputs' | 'models' | 'python';

/** Not in Documents, which OneDrive and iCloud sync: a synced folder does not lock a database reliably. */
export const projectsFolder = (): string => join(app.getPath('home'), 'Internode');
const memoryFile = (purpose: Purpose): string => join(app.getPath('userData'), 'last-folders', purpose);

async function startFolder(purpose: Purpose): Promise<string> {
  const last = await readFile(memoryFile(purpose), 'utf8').catch(() => '');
  if (existsSync(last)) return last;
  if (purpose !== 'projects') return app.getPath('documents');
  makeFolder(projectsFolder());
  return projectsFolder();
}

/** A folder that cannot be remembered is no reason to stop. */
async function remember(purpose: Purpose, chosen: string | undefined): Promise<void> {
  if (chosen) await outcomeOf(() => writeWhole(memoryFile(purpose), dirname(chosen), { flush: false }));
}

/** None, if the dialog was cancelled. */
export async function askToOpen(
  window: BrowserWindow,
  purpose: Purpose,
  options: OpenDialogOptions,
): Promise<string[]> {
  const { filePaths } = await dialog.showOpenDialog(window, { ...options, defaultPath: await startFolder(purpose) });
  await remember(purpose, filePaths.at(0));
  return filePaths;
}

/** Empty, if the dialog was cancelled. */
export async function askToSave(
  window: BrowserWindow,
  purpose: Purpose,
  name: string,
  options: SaveDialogOptions,
): Promise<string> {
  const { filePath } = await dialog.showSaveDialog(window, {
    ...options,
    defaultPath: join(await startFolder(purpose), name),
  });
  await remember(purpose, filePath);
  return filePath;
}
