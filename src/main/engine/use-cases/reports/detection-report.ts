import type { DetectionRequest } from '#core/api/model-calls';
import { plantsIn } from '#core/photo-result';
import { resultBy } from '#core/photo-sources';
import { detectionDocument } from '#core/reports/detection-document';
import { detectionReportOf, type DetectionReport, type ReportedPhoto } from '#core/reports/detection-report';
import type { ReportDocument } from '#core/reports/document';
import { noticesOf } from '#core/reports/notices';
import { comparisonOf, USUAL_IOU } from '#core/scoring/mistakes';
import { t } from '#core/translate';
import { annotatedPhoto } from '../../store/annotated-photo';
import { photoRows } from '../../store/photos';
import type { Project } from '../../store/project';
import { runModels } from '../../store/runs';
import { plantsTrainedOn } from '../../store/trained-plants';
import { splitPhotos } from '../dataset/split-photos';

/** The predictions that are shown, against the accepted labels. Plants that the model learned from count only in `train`. */
export async function scoreProject(
  project: Project,
  { iou = USUAL_IOU, minScore = 0, part }: DetectionRequest,
): Promise<{ report: DetectionReport; notes: string[] }> {
  const { db, settings } = project;
  const inPart = part && new Set((await splitPhotos(project)).parts[part].map(({ id }) => id));
  const runs = new Map(runModels(db).map(({ id, name, hash }) => [id, { name, learned: plantsTrainedOn(db, hash) }]));
  const photos: ReportedPhoto[] = [];
  const models = new Set<string>();
  const leftOut = { notPredicted: 0, learned: 0 };
  for (const { id, name, status, runId, plantId, tags } of photoRows(db)) {
    if (status !== 'accepted' || (inPart && !inPart.has(id))) continue;
    const [photo, run] = [annotatedPhoto(db, id), runs.get(runId ?? '')];
    const [found, truth] = [resultBy('model', photo), resultBy('reviewed', photo)];
    if (!run || !found || !truth) leftOut.notPredicted++;
    else if (part !== 'train' && run.learned.has(plantId)) leftOut.learned++;
    else {
      photos.push({ id, name, tags, ...comparisonOf(found.detections, truth.detections, plantsIn(truth)) });
      models.add(run.name);
    }
  }
  const notes = [
    ...noticesOf(settings),
    ...(photos.length > 0 ? [t('models.report.scored', { count: photos.length, models: [...models].join(', ') })] : []),
    ...(['notPredicted', 'learned'] as const).flatMap((reason) =>
      leftOut[reason] > 0 ? t(`models.report.${reason}`, { count: leftOut[reason] }) : [],
    ),
  ];
  return { report: detectionReportOf(photos, iou, minScore), notes };
}

export async function detectionReport(project: Project, request: DetectionRequest): Promise<ReportDocument> {
  const { report, notes } = await scoreProject(project, request);
  return detectionDocument(report, notes, project.settings.classes);
}
