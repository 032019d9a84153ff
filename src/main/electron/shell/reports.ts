import { mkdtemp, rm } from 'node:fs/promises';
import { basename, extname, join } from 'node:path';
import { app, BrowserWindow } from 'electron';
import type { Handlers } from '#core/api/calls';
import { t } from '#core/translate';
import { writeWhole } from '../../engine/files/write-whole';
import type { EngineHost } from '../engine-host';
import { askToSave } from './dialogs';

const KINDS = { xlsx: 'Excel', pdf: 'PDF', html: 'HTML', csv: 'CSV', json: 'JSON' };
type Extension = keyof typeof KINDS;

/** Has the engine write a page, and prints that in a hidden window that runs no script. */
async function printToPdf(path: string, writePage: (path: string) => Promise<void>): Promise<void> {
  const folder = await mkdtemp(join(app.getPath('temp'), 'internode-'));
  const printer = new BrowserWindow({
    show: false,
    webPreferences: { javascript: false, sandbox: true, partition: 'printer' },
  });
  try {
    const page = join(folder, 'page.html');
    await writePage(page);
    await printer.loadFile(page);
    await writeWhole(path, await printer.webContents.printToPDF({ pageSize: 'A4', preferCSSPageSize: true }));
  } finally {
    printer.destroy();
    await rm(folder, { recursive: true, force: true });
  }
}

export function reportShell(window: BrowserWindow, engine: EngineHost): Handlers<'saveReport' | 'saveTags'> {
  /** Answers with the saved file's name, or null if the dialog was cancelled. */
  async function save(
    subject: string,
    extensions: Extension[],
    write: (path: string) => Promise<void>,
  ): Promise<string | null> {
    const name = `${basename(engine.folder ?? '')} ${subject}.${extensions[0]}`.trim();
    const filePath = await askToSave(window, 'outputs', name, {
      title: t('dialogs.saveTitle'),
      filters: extensions.map((extension) => ({ name: KINDS[extension], extensions: [extension] })),
      properties: ['showOverwriteConfirmation'],
    });
    if (!filePath) return null;
    await (extname(filePath).toLowerCase() === '.pdf' ? printToPdf(filePath, write) : write(filePath));
    return basename(filePath);
  }

  return {
    saveReport: (report) =>
      save(
        t(`sheets.${report.kind}`),
        report.kind === 'observations' ? ['json', 'xlsx', 'csv'] : ['xlsx', 'pdf', 'html', 'csv', 'json'],
        (path) => engine.call('writeReport', { path, report }),
      ),
    saveTags: (print) =>
      save(t(`tagSheet.${print}`), ['pdf', 'html'], (path) => engine.call('writeTags', { path, print })),
  };
}
