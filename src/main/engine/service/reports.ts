import type { Handlers, ReportOrder } from '../../../core/api';
import { GALLERY_PAGE } from '../../../core/reports/document';
import { isPage, reportWriter } from '../reports/write-report';
import { runRows } from '../store/runs';
import type { Desk } from './desk';

export interface ReportService extends Handlers<'trialReport' | 'gallery' | 'runs'> {
  writeReport(order: { path: string; report: ReportOrder }): Promise<void>;
  writeTags(order: { path: string }): Promise<void>;
}

/** The statistics and the plots are loaded when first needed, so that the engine starts quickly. */
export function reportService({ current }: Desk): ReportService {
  return {
    runs: () => runRows(current().project.db),
    trialReport: async ({ order, traits }) =>
      (await import('../reports/trial-report')).traitReport(current().project, order, traits),
    gallery: async ({ source, page }) =>
      (await import('../reports/gallery')).gallery(current().project, source, page * GALLERY_PAGE, GALLERY_PAGE),
    async writeReport({ path, report }) {
      const write = reportWriter(path);
      const { anyReport } = await import('../reports/any-report');
      await write(await anyReport(current().project, report, isPage(path)));
    },
    writeTags: async ({ path }) => (await import('../reports/tags')).writeTags(current().project, path),
  };
}
