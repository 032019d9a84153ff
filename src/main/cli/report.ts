import type { ReportOrder } from '../../core/api';
import type { DetectionOrder } from '../../core/api/model-calls';
import { Problem } from '../../core/problem';
import { SOURCES } from '../../core/project';
import type { ReportKind } from '../../core/reports/document';
import { TRIAL_SOURCES } from '../../core/reports/trial';
import { t } from '../../core/translate';
import { anyReport } from '../engine/reports/any-report';
import { isPage } from '../engine/reports/write-report';
import { Project } from '../engine/store/project';
import { outputTo, say } from './terminal';

export interface ReportOptions extends DetectionOrder {
  source: string;
  out?: string;
  against?: number;
  withTrained?: boolean;
}

function orderOf(kind: ReportKind, options: ReportOptions): ReportOrder {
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

/** The photos that the source has nothing for. */
function countLacking({ db }: Project, source: string): number {
  const lacks =
    source === 'reviewed'
      ? 'id NOT IN (SELECT photo_id FROM reviews WHERE accepted AND deleted_at IS NULL)'
      : 'run_id IS NULL';
  const sql = `SELECT count(*) AS count FROM photos WHERE deleted_at IS NULL AND excluded_for IS NULL AND ${lacks}`;
  return source === 'ruler' ? 0 : db.all<{ count: number }>(sql)[0].count;
}

export async function report(folder: string, kind: ReportKind, options: ReportOptions): Promise<void> {
  const { source, out } = options;
  const project = Project.open(folder);
  const write = await outputTo(out);
  const result = await anyReport(project, orderOf(kind, options), isPage(out));
  const count = countLacking(project, source);
  project.db.close();
  await write(result);
  if (count > 0) say(t(source === 'reviewed' ? 'cli.notReviewed' : 'cli.notPredicted', { count }));
}
