import type { ReportOrder } from '../../../core/api';
import { MOST_DRAWN, type ReportDocument } from '../../../core/reports/document';
import { galleryCharts } from '../../../core/reports/gallery';
import { traitAgainstTrait } from '../../../core/reports/trait-against-trait';
import type { Project } from '../store/project';
import { detectionReport } from './detection-report';
import { gallery } from './gallery';
import { observationReport } from './observations';
import { projectReport } from './project-report';
import { trialReport } from './trial-report';

/** A page cannot be clicked through, so it gets the first trait against each of the others, and the gallery. */
export async function anyReport(project: Project, order: ReportOrder, isPage: boolean): Promise<ReportDocument> {
  if (order.kind === 'detection') return detectionReport(project, order);
  if (order.kind === 'photos') return projectReport(project, order.source);
  if (order.kind === 'observations') return observationReport(project);
  const report = trialReport(project, order);
  if (order.kind === 'accuracy' || !isPage) return report;
  const [first, ...others] = report.charts.filter((chart) => chart.kind === 'means');
  const skeletons = order.source === 'ruler' ? [] : galleryCharts(gallery(project, order.source, 0, MOST_DRAWN));
  return {
    ...report,
    charts: [...report.charts, ...others.map((other) => traitAgainstTrait(other, first)), ...skeletons],
  };
}
