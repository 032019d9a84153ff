import { app, dialog, Menu, type BrowserWindow } from 'electron';
import type { AppEvent } from '../core/api';
import { CHANNELS } from '../core/channels';
import { language, t } from '../core/translate';
import { declareAppProtocol, serveAppProtocol } from './app-protocol';
import { answerCalls } from './calls';
import { EngineHost } from './engine-host';
import { createShell } from './shell';
import { openWindow } from './window';
import { outcomeOf } from '../core/problem';
import { loadLanguage } from './language';

async function start(): Promise<void> {
  let window: BrowserWindow | undefined = undefined;
  const emit = (event: AppEvent): void => {
    if (window && !window.isDestroyed()) window.webContents.send(CHANNELS.event, event);
  };
  const engine = new EngineHost(emit, (reason) => {
    dialog.showErrorBox(app.name, t('dialogs.noEngine', { reason }));
    app.exit(1);
  });
  declareAppProtocol();
  app.on('window-all-closed', () => app.quit());
  app.on('will-quit', () => engine.stop());
  app.on('second-instance', () => window?.show());

  await app.whenReady();
  await loadLanguage();
  void outcomeOf(() => engine.call('setLanguage', language()));
  // Holds the menu bar's place until the page sends its menus, so that the page does not jump.
  Menu.setApplicationMenu(Menu.buildFromTemplate([{ label: t('menus.file'), submenu: [{ role: 'quit' }] }]));
  serveAppProtocol(engine);
  window = openWindow();
  answerCalls(window, engine, createShell(window, engine, emit));
}

if (app.requestSingleInstanceLock()) void start();
else app.quit();
