import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { _electron, type ElectronApplication, type Page } from '@playwright/test';

export interface App {
  electron: ElectronApplication;
  page: Page;
}

const ROOT = join(import.meta.dirname, '..', '..');

/** Starts the built app with `home` for its home folder and its settings, or a package's `executable`. */
export async function launch(
  home: string,
  width = 1366,
  height = 768,
  { executable = '', env = {} } = {},
): Promise<App> {
  mkdirSync(join(home, 'Documents'), { recursive: true });
  const electron = await _electron.launch({
    executablePath: executable || process.env.INTERNODE_ELECTRON,
    args: [
      ...(executable ? [] : [ROOT]),
      `--user-data-dir=${join(home, 'settings')}`,
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ],
    colorScheme: null,
    env: { ...process.env, LANGUAGE: 'en', ...env },
  });
  const page = await electron.firstWindow();
  await electron.evaluate(
    ({ app, BrowserWindow }, wanted) => {
      app.setPath('home', wanted.home);
      app.setPath('documents', wanted.documents);
      BrowserWindow.getAllWindows()[0].setBounds({ x: 0, y: 0, width: wanted.width, height: wanted.height });
    },
    { home, documents: join(home, 'Documents'), width, height },
  );
  await page.locator('.choice').first().waitFor();
  return { electron, page };
}

export const enginePid = ({ electron }: App): number =>
  Number(execFileSync('pgrep', ['-P', String(electron.process().pid), '-f', 'engine.js']));

/** Drops files or folders on the window, as the desktop would. */
export async function drop({ page }: App, ...files: string[]): Promise<void> {
  const session = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await session.send('Input.dispatchDragEvent', {
      type,
      x: 600,
      y: 300,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}

/** Where a place in the photo is in the window, once the canvas has caught up. */
export function onScreen({ page }: App, place: readonly [number, number]): Promise<[number, number]> {
  return page.locator('.stage').evaluate(async (stage: HTMLElement, [x, y]): Promise<[number, number]> => {
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const matrix = new DOMMatrix((stage.dataset.matrix ?? '').split(',').map(Number));
    const [bounds, point] = [stage.getBoundingClientRect(), matrix.transformPoint({ x, y })];
    return [Math.round(bounds.x + point.x), Math.round(bounds.y + point.y)];
  }, place);
}
