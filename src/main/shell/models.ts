import type { BrowserWindow } from 'electron';
import type { Handlers } from '../../core/api';
import type { MODEL_SHELL_CALLS } from '../../core/api/model-calls';
import type { EngineHost } from '../engine-host';

export function modelShell(_window: BrowserWindow, _engine: EngineHost): Handlers<keyof typeof MODEL_SHELL_CALLS> {
  return {};
}
