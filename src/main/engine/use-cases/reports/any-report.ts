import type { ReportRequest } from '#core/api/calls';
import { MOST_DRAWN, type ReportDocument } from '#core/reports/document';
import { galleryCharts } from '#core/reports/gallery';
import { withLeftOutTold, type LeftOut } from '#core/reports/left-out';
import { traitAgainstTrait } from '#core/reports/trait-against-trait';
import type { Project } from '../../store/project';
import { countLacking } from '../../store/results';
import type { Context } from '../context';
import { detectionReport } from './detection-report';
import { gallery } from './gallery';
import { observationReport } from './observations';
import { projectReport } from './project-report';
import type { ReportOutput } from './report-output';
import { trialReport } from './trial-report';

/** A page cannot be clicked through, so it gets the first trait against each of the others, and the gallery. */
async function anyReport(project: Project, request: ReportRequest, isPage: boolean): Promise<ReportDocument> {
  if (request.kind === 'detection') return detectionReport(project, request);
  if (request.kind === 'photos') return projectReport(project, request.source);
  if (request.kind === 'observations') return observationReport(project);
  const report = trialReport(project, request);
  if (request.kind === 'accuracy' || !isPage) return report;
  const [first, ...others] = report.charts.filter((chart) => chart.kind === 'means');
  const skeletons = request.source === 'ruler' ? [] : galleryCharts(gallery(project, request.source, 0, MOST_DRAWN));
  return {
    ...report,
    charts: [...report.charts, ...others.map((other) => traitAgainstTrait(other, first)), ...skeletons],
  };
}

/** Writes a report through `write`, which is for a page or not. Gives the photos that it left out, and the number that its source has nothing for. */
export async function writeReport(
  { db, project }: Context,
  request: ReportRequest,
  output: ReportOutput,
): Promise<{ leftOut: LeftOut[]; lacking: number }> {
  const report = withLeftOutTold(await anyReport(project, request, output.isPage));
  await output.write(report);
  const source = 'source' in request ? request.source : 'model';
  const lacking = source === 'ruler' ? 0 : countLacking(db, source === 'reviewed' ? source : 'model');
  return { leftOut: report.leftOut ?? [], lacking };
}
