import { measure } from '../../../core/findings';
import { groupBy, median } from '../../../core/numbers';
import type { ReportDocument } from '../../../core/reports/document';
import { accuracyReport, varietyReport, type TrialPlant, type TrialSource } from '../../../core/reports/trial';
import { accuracyDocument, varietyDocument } from '../../../core/reports/trial-documents';
import { MEASURED_TRAITS } from '../../../core/sheets/columns';
import { t } from '../../../core/translate';
import { photoDetail, photoRows } from '../store/photos';
import { readingsByPlant } from '../store/plants';
import type { Project } from '../store/project';
import { findingsOf } from './project-report';

function trialPlants({ db, settings }: Project, source: TrialSource): TrialPlant[] {
  const plants = db.all<Omit<TrialPlant, 'ruler' | 'fromPhotos' | 'photos'> & { id: string }>(
    `SELECT plants.id, plants.name, varieties.name AS variety, ifnull(plot_id, '') AS plot, ifnull(block_id, '') AS block, ifnull(environment_id, '') AS environment
     FROM plants LEFT JOIN varieties ON varieties.id = variety_id LEFT JOIN plots ON plots.id = plot_id LEFT JOIN blocks ON blocks.id = block_id
     WHERE plants.deleted_at IS NULL ORDER BY plants.rowid`,
  );
  const readings = readingsByPlant(db);
  const photos = groupBy(
    source === 'ruler' ? [] : photoRows(db).filter(({ status }) => status !== 'excluded'),
    ({ plantId }) => plantId,
  );
  return plants.map(({ id, ...plant }) => {
    const own = photos.get(id) ?? [];
    const views = own.flatMap((row) => {
      const findings = source === 'ruler' ? null : findingsOf(photoDetail(db, row.id), source);
      return (
        (findings &&
          measure(findings, { discCm: settings.discCm, pxPerCm: row.correction.pxPerCm }, settings).plants.at(0)
            ?.traits) ??
        []
      );
    });
    const medians = MEASURED_TRAITS.flatMap((trait) => {
      const values = views.flatMap((traits) => traits[trait] ?? []);
      return values.length > 0 ? [[trait, median(values)] as const] : [];
    });
    const ruler = new Map(
      [...groupBy(readings.get(id) ?? [], ({ trait }) => trait)].map(([trait, repeats]) => [
        trait,
        repeats.map(({ value }) => value),
      ]),
    );
    return { ...plant, ruler, fromPhotos: Object.fromEntries(medians), photos: own.map(({ name }) => name) };
  });
}

export function trialReport(project: Project, kind: 'accuracy' | 'varieties', source: TrialSource): ReportDocument {
  const { isSample, checks } = project.settings;
  const plants = trialPlants(project, source);
  const notes = isSample ? [t('sample.notice')] : [];
  const report =
    kind === 'accuracy'
      ? accuracyDocument(accuracyReport(plants, source), notes)
      : varietyDocument(varietyReport(plants, source, checks), notes);
  return { ...report, json: { ...report.json, notes: report.notes } };
}
