import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { app, dialog, type BrowserWindow } from 'electron';
import type { AppEvent, Handlers, SHELL_CALLS } from '#core/api/calls';
import { timeText } from '#core/dates';
import { Problem, problemOf } from '#core/problem';
import { language, t } from '#core/translate';
import { PROJECT_FILE } from '../../engine/files/project-layout';
import type { EngineHost } from '../engine-host';
import { chooseLanguage, loadLanguage } from '../language';
import { showMenus } from '../menu';
import { recentFolders, rememberFolder } from '../recent-projects';
import { datasetShell } from './dataset';
import { askToOpen, askToSave, projectsFolder } from './dialogs';
import { modelShell } from './models';
import { reportShell } from './reports';

export type Shell = Handlers<keyof typeof SHELL_CALLS> & { drop(paths: string[]): Promise<void> };

function unusedFolder(name: string): string {
  for (let copy = 1; ; copy++) {
    const folder = join(projectsFolder(), copy === 1 ? name : `${name} ${copy}`);
    if (!existsSync(folder)) return folder;
  }
}

/** The calls that need a dialog or a path. */
export function createShell(window: BrowserWindow, engine: EngineHost, emit: (event: AppEvent) => void): Shell {
  /** A damaged project cannot open to show its backups, so its newest sound one is offered here. */
  async function offerRestore(folder: string, error: unknown): Promise<void> {
    const backups = problemOf(error).code === 'projectDamaged' ? await engine.call('backupsIn', { folder }) : [];
    const backup = backups.find(({ holds }) => holds);
    if (!backup?.holds) throw error;
    const { response } = await dialog.showMessageBox(window, {
      type: 'warning',
      message: t('backups.offer', { when: timeText(backup.madeAt) }),
      detail: `${t('backups.holds', backup.holds)}\n${t('backups.damagedKept')}`,
      buttons: [t('backups.restore'), t('backups.cancel')],
      cancelId: 1,
    });
    if (response !== 0) throw error;
    await engine.call('restoreIn', { folder, name: backup.name });
  }

  async function open(folder: string, ifMissing: 'fail' | 'create' | 'sample'): Promise<void> {
    await engine.call('openProject', { folder, ifMissing }).catch((error: unknown) => offerRestore(folder, error));
    await rememberFolder(folder);
  }

  /** A project opens. Photos go into the open project, or into a new one named after their folder; never into the sample. */
  async function drop(paths: string[]): Promise<void> {
    const [first] = paths;
    const folder = statSync(first).isDirectory() ? first : dirname(first);
    if (basename(first) === PROJECT_FILE || existsSync(join(first, PROJECT_FILE))) return open(folder, 'fail');
    const project = await engine.call('project', undefined);
    const newProject =
      project && !project.settings.isSample ? undefined : unusedFolder(basename(folder) || t('dialogs.newName'));
    await engine.call('importPaths', { paths, newProject });
    if (newProject) await rememberFolder(newProject);
  }

  return {
    ...reportShell(window, engine),
    ...datasetShell(window, engine),
    ...modelShell(window, engine),
    drop,
    recentProjects: async () => (await recentFolders()).map((folder) => ({ name: basename(folder), folder })),
    async openRecent(folder) {
      if (!(await recentFolders()).includes(folder)) throw new Problem('notAProject', { path: folder });
      await open(folder, 'fail');
    },
    openSample: () => open(join(app.getPath('userData'), t('sample.name')), 'sample'),
    async newProject() {
      const filePath = await askToSave(window, 'projects', t('dialogs.newName'), {
        title: t('dialogs.newTitle'),
        buttonLabel: t('dialogs.create'),
      });
      if (filePath) await open(filePath, 'create');
    },
    async openProject() {
      const filePaths = await askToOpen(window, 'projects', {
        title: t('dialogs.openTitle'),
        properties: ['openDirectory'],
      });
      if (filePaths.length > 0) await open(filePaths[0], 'fail');
    },
    async mergeProject() {
      const filePaths = await askToOpen(window, 'projects', {
        title: t('merge.choose'),
        properties: ['openDirectory'],
      });
      return filePaths.length > 0 ? engine.call('mergeFrom', { folder: filePaths[0] }) : null;
    },
    async language() {
      const wish = await loadLanguage();
      return { wish, language: language() };
    },
    async chooseLanguage(wish) {
      await chooseLanguage(wish);
      await engine.call('setLanguage', language());
    },
    async watchFolder() {
      const filePaths = await askToOpen(window, 'inputs', {
        title: t('watch.choose'),
        properties: ['openDirectory'],
      });
      if (filePaths.length > 0) await engine.call('startWatching', { folder: filePaths[0] });
    },
    async addPhotos(kind) {
      const filters =
        kind === 'sheet' ? [{ name: t('dialogs.sheets'), extensions: ['xlsx', 'csv', 'tsv', 'txt'] }] : [];
      const properties = [
        kind === 'folder' ? ('openDirectory' as const) : ('openFile' as const),
        'multiSelections' as const,
      ];
      const filePaths = await askToOpen(window, 'inputs', { title: t('dialogs.addTitle'), properties, filters });
      if (filePaths.length > 0) await drop(filePaths);
    },
    showMenus: (menus) => showMenus(menus, (id) => emit({ kind: 'menu', id })),
  };
}
