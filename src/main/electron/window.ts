import { join } from 'node:path';
import { app, BrowserWindow, nativeTheme, session } from 'electron';
import { APP_ORIGIN } from '#core/api/calls';

/** The page may reach nothing but our own protocol, and may ask for no permission. */
function sealSession(): void {
  const { defaultSession } = session;
  defaultSession.webRequest.onBeforeRequest(({ url }, answer) => answer({ cancel: !url.startsWith(`${APP_ORIGIN}/`) }));
  defaultSession.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  defaultSession.setPermissionCheckHandler(() => false);
  // The spell checker would download its dictionaries.
  defaultSession.setSpellCheckerLanguages([]);
}

export function openWindow(): BrowserWindow {
  sealSession();
  const window = new BrowserWindow({
    icon: join(app.getAppPath(), 'resources', 'icon.png'),
    width: 1366,
    height: 820,
    minWidth: 1024,
    minHeight: 600,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#242424' : '#ffffff',
    webPreferences: {
      preload: join(import.meta.dirname, '..', 'preload', 'index.cjs'),
      sandbox: true,
      contextIsolation: true,
      spellcheck: false,
    },
  });
  window.webContents.on('will-navigate', (event) => event.preventDefault());
  window.webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  void window.loadURL(`${APP_ORIGIN}/index.html`);
  return window;
}
