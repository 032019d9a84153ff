import { groupBy } from '../../../core/numbers';
import type { ReportDocument } from '../../../core/reports/document';
import { noticesOf } from '../../../core/reports/notices';
import { observationDocument, type ObservedPlant } from '../../../core/reports/observations';
import { readingsByPlant } from '../store/plants';
import type { Project } from '../store/project';
import { trialPlants } from './trial-plants';

/** Every ruler reading, and each plant's model and reviewed values. */
export function observationReport(project: Project): ReportDocument {
  const { db, info } = project;
  const places = groupBy(
    db.all<{ id: string; site: string; year: number | null; block: string; plot: string }>(
      `SELECT plots.id, site, year, blocks.name AS block, plots.name AS plot
       FROM plots JOIN blocks ON blocks.id = block_id JOIN environments ON environments.id = environment_id`,
    ),
    ({ id }) => id,
  );
  const readings = readingsByPlant(db);
  const reviewed = trialPlants(project, 'reviewed');
  const plants = trialPlants(project, 'model').map(({ id, name, variety, plot, fromPhotos }, index): ObservedPlant => {
    const place = places.get(plot)?.[0];
    return {
      name,
      variety,
      study: [place?.site, place?.year].filter(Boolean).join(' ') || info.name,
      block: place?.block ?? '',
      plot: place?.plot ?? '',
      readings: readings.get(id) ?? [],
      model: fromPhotos,
      reviewed: reviewed[index].fromPhotos,
    };
  });
  return observationDocument(plants, noticesOf(info.settings));
}
