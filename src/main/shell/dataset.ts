import { basename, dirname, join } from 'node:path';
import { app, dialog, shell, type BrowserWindow } from 'electron';
import type { Handlers } from '../../core/api';
import type { DATASET_SHELL_CALLS } from '../../core/api/dataset-calls';
import { MANIFEST_FILE } from '../../core/dataset/manifest';
import { t } from '../../core/translate';
import type { EngineHost } from '../engine-host';

export function datasetShell(window: BrowserWindow, engine: EngineHost): Handlers<keyof typeof DATASET_SHELL_CALLS> {
  let lastFolder: string | undefined;
  return {
    async exportDataset(order) {
      const parent = lastFolder ? dirname(lastFolder) : app.getPath('documents');
      const { filePath } = await dialog.showSaveDialog(window, {
        title: t('dataset.export.folderTitle'),
        buttonLabel: t('dataset.export.submit'),
        defaultPath: join(parent, `${basename(engine.folder ?? '')} ${order.format}`),
      });
      if (!filePath) return null;
      const result = await engine.call('exportTo', { order, folder: filePath });
      lastFolder = result.folder;
      return result;
    },
    showExport() {
      if (lastFolder) shell.showItemInFolder(join(lastFolder, MANIFEST_FILE));
    },
  };
}
