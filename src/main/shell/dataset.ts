import type { BrowserWindow } from 'electron';
import type { Handlers } from '../../core/api';
import type { DATASET_SHELL_CALLS } from '../../core/api/dataset-calls';
import type { EngineHost } from '../engine-host';

export function datasetShell(_window: BrowserWindow, _engine: EngineHost): Handlers<keyof typeof DATASET_SHELL_CALLS> {
  return {};
}
