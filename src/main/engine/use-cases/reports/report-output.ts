import { extname } from 'node:path';
import { Problem } from '#core/problem';
import type { ReportDocument } from '#core/reports/document';
import { mayWriteReportAt } from '../../files/reports/own-report';
import { reportWriter } from '../../files/reports/write-report';

export interface ReportOutput {
  isPage: boolean;
  write: (report: ReportDocument) => Promise<void> | void;
}

/** For a path that no dialog has asked about: it may replace an earlier report, but no other file. */
export async function checkFree(path: string): Promise<void> {
  if (!(await mayWriteReportAt(path))) throw new Problem('notOurFile', { path });
}

/** Checks the path's ending before any work is done. */
export const reportFile = (path: string): ReportOutput => ({
  isPage: extname(path).toLowerCase() === '.html',
  write: reportWriter(path),
});
