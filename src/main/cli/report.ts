import type { ReportRequest } from '#core/api/calls';
import type { DetectionRequest } from '#core/api/model-calls';
import { Problem } from '#core/problem';
import { SOURCES } from '#core/project';
import type { ReportKind } from '#core/reports/document';
import { leftOutNote } from '#core/reports/left-out';
import { TRIAL_SOURCES } from '#core/reports/trial';
import { t } from '#core/translate';
import { writeReport } from '../engine/use-cases/reports/any-report';
import { inProject } from './in-project';
import { outputTo, say } from './terminal';

export interface ReportOptions extends DetectionRequest {
  source: string;
  out?: string;
  against?: number;
  withTrained?: boolean;
}

function requestOf(kind: ReportKind, options: ReportOptions): ReportRequest {
  const { source: wanted, against, withTrained, iou, minScore, part } = options;
  const among = <Name extends string>(sources: readonly Name[]): Name => {
    const source = sources.find((each) => each === wanted);
    if (!source) throw new Problem('reportSource', { kind, sources: sources.join(', ') });
    return source;
  };
  if (kind === 'photos') return { kind, source: among(SOURCES) };
  if (kind === 'detection') {
    among(['model']);
    return { kind, iou, minScore, part };
  }
  if (kind === 'observations') return { kind };
  return { kind, source: among(kind === 'accuracy' ? TRIAL_SOURCES.slice(0, 2) : TRIAL_SOURCES), against, withTrained };
}

export const report = (folder: string, kind: ReportKind, options: ReportOptions): Promise<void> =>
  inProject(folder, async (context) => {
    const { leftOut, lacking: count } = await writeReport(
      context,
      requestOf(kind, options),
      await outputTo(options.out),
    );
    if (leftOut.length > 0) say(leftOutNote(leftOut));
    if (count > 0) say(t(options.source === 'reviewed' ? 'cli.notReviewed' : 'cli.notPredicted', { count }));
  });
