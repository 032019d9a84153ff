import { app, dialog, Menu, type BrowserWindow } from 'electron';
import type { AppEvent } from '#core/api/calls';
import { CHANNELS } from '#core/channels';
import { outcomeOf } from '#core/problem';
import { language, t } from '#core/translate';
import { declareAppProtocol, serveAppProtocol } from './electron/app-protocol';
import { answerCalls } from './electron/calls';
import { EngineHost } from './electron/engine-host';
import { loadLanguage } from './electron/language';
import { createShell } from './electron/shell';
import { openWindow } from './electron/window';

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
  // Windows ends a program's children with it, and the engine still has a backup and a checkpoint to write.
  app.once('will-quit', (event) => {
    event.preventDefault();
    // The app can be started again meanwhile.
    app.releaseSingleInstanceLock();
    void engine.stop().finally(() => app.quit());
  });
  app.on('second-instance', () => window && !window.isDestroyed() && window.show());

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
