import type { DetectionOrder } from '../../../core/api/model-calls';
import { detectionDocument } from '../../../core/reports/detection-document';
import { detectionReportOf, type DetectionReport, type ReportedPhoto } from '../../../core/reports/detection-report';
import type { ReportDocument } from '../../../core/reports/document';
import { noticesOf } from '../../../core/reports/notices';
import { comparisonOf, USUAL_IOU } from '../../../core/scoring/mistakes';
import { t } from '../../../core/translate';
import { splitPhotos } from '../dataset/split-photos';
import { photoDetail, photoRows } from '../store/photos';
import type { Project } from '../store/project';
import { plantsTrainedOn } from '../store/trained-plants';
import { findingsOf } from './project-report';

/** The predictions that are shown, against the accepted labels. Plants that the model learned from count only in `train`. */
export async function scoreProject(
  project: Project,
  { iou = USUAL_IOU, minScore = 0, part }: DetectionOrder,
): Promise<{ report: DetectionReport; notes: string[] }> {
  const { db, settings } = project;
  const inPart = part && new Set((await splitPhotos(project)).parts[part].map(({ id }) => id));
  const runs = new Map(
    db
      .all<{ id: string; name: string; hash: string }>('SELECT id, model_name AS name, model_hash AS hash FROM runs')
      .map(({ id, name, hash }) => [id, { name, learned: plantsTrainedOn(db, hash) }]),
  );
  const photos: ReportedPhoto[] = [];
  const models = new Set<string>();
  const leftOut = { notPredicted: 0, learned: 0 };
  for (const { id, name, status, runId, plantId, tags } of photoRows(db)) {
    if (status !== 'accepted' || (inPart && !inPart.has(id))) continue;
    const [photo, run] = [photoDetail(db, id), runs.get(runId ?? '')];
    const truth = findingsOf(photo, 'reviewed');
    if (!run || !photo.prediction || !truth) leftOut.notPredicted++;
    else if (part !== 'train' && run.learned.has(plantId)) leftOut.learned++;
    else {
      photos.push({ id, name, tags, ...comparisonOf(photo.prediction.detections, truth.detections, truth.plants) });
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

export async function detectionReport(project: Project, order: DetectionOrder): Promise<ReportDocument> {
  const { report, notes } = await scoreProject(project, order);
  return detectionDocument(report, notes);
}
