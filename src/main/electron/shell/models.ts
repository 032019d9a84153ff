import { basename } from 'node:path';
import type { BrowserWindow } from 'electron';
import type { Handlers } from '#core/api/calls';
import type { MODEL_SHELL_CALLS } from '#core/api/model-calls';
import { t } from '#core/translate';
import type { EngineHost } from '../engine-host';
import { askToOpen, askToSave } from './dialogs';

const ONNX = [{ name: 'ONNX', extensions: ['onnx'] }];

export function modelShell(window: BrowserWindow, engine: EngineHost): Handlers<keyof typeof MODEL_SHELL_CALLS> {
  return {
    async addModel() {
      const filePaths = await askToOpen(window, 'models', {
        title: t('models.addTitle'),
        filters: ONNX,
        properties: ['openFile'],
      });
      if (filePaths.length > 0) await engine.call('addModelFile', filePaths[0]);
    },
    async choosePython() {
      const filePaths = await askToOpen(window, 'python', {
        title: t('models.python.chooseTitle'),
        // A virtual environment's Python is a link, and is that environment's only under the link's own path.
        properties: ['openFile', 'showHiddenFiles', 'noResolveAliases'],
      });
      if (filePaths.length > 0) await engine.call('usePython', filePaths[0]);
    },
    async saveModel({ hash, name }) {
      const filePath = await askToSave(window, 'models', `${basename(name, '.onnx')}.onnx`, {
        filters: ONNX,
        properties: ['showOverwriteConfirmation'],
      });
      if (!filePath) return null;
      await engine.call('writeModel', { hash, path: filePath });
      return basename(filePath);
    },
  };
}
