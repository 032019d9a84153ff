import { basename, join } from 'node:path';
import { shell, type BrowserWindow } from 'electron';
import type { Handlers } from '#core/api/calls';
import type { DATASET_SHELL_CALLS } from '#core/api/dataset-calls';
import { MANIFEST_FILE } from '#core/dataset/manifest';
import { t } from '#core/translate';
import type { EngineHost } from '../engine-host';
import { askToSave } from './dialogs';

export function datasetShell(window: BrowserWindow, engine: EngineHost): Handlers<keyof typeof DATASET_SHELL_CALLS> {
  let lastFolder: string | undefined;
  return {
    async exportDataset(request) {
      const filePath = await askToSave(window, 'outputs', `${basename(engine.folder ?? '')} ${request.format}`, {
        title: t('dataset.export.folderTitle'),
        buttonLabel: t('dataset.export.submit'),
      });
      if (!filePath) return null;
      const result = await engine.call('exportTo', { request, folder: filePath });
      lastFolder = result.folder;
      return result;
    },
    showExport() {
      if (lastFolder) shell.showItemInFolder(join(lastFolder, MANIFEST_FILE));
    },
  };
}
