import { extname } from 'node:path';
import { outcomeOf } from '#core/problem';
import { isReportHeading } from '#core/sheets/report-headings';
import { startOf } from '../start-of-file';

const STARTS =
  /^(\{"(run|photos|source|iou)":|\[(\]|\{"studyDbId":)|<!doctype html><html lang="[\w-]+"><head><meta charset="utf-8"><style>)/;

/** Whether nothing would be lost by writing a report here: there is no file, an empty one, or an earlier report. */
export async function mayWriteReportAt(path: string): Promise<boolean> {
  const start = await outcomeOf(() => startOf(path, 2000));
  // A path that cannot be read says why when it is written.
  if ('problem' in start || start.value === '' || STARTS.test(start.value)) return true;
  if (extname(path).toLowerCase() !== '.xlsx') return start.value.split('\r\n')[0].split(',').some(isReportHeading);
  const tables = await outcomeOf(async () => (await import('../sheets/sheet-file')).readTables(path));
  return 'value' in tables && (tables.value.at(0)?.cells.at(0) ?? []).some(isReportHeading);
}
