import { groupBy, median } from '../../../core/numbers';
import type { TrialPlant, TrialSource } from '../../../core/reports/trial';
import { modelFindings, sheetFindings } from '../../../core/review/reviewed';
import { specimenPositions } from '../../../core/traits/bench-order';
import { photoTraitsOf } from '../../../core/traits/counted-traits';
import { basisOf, REVIEWED, storeMeasurement, type PhotoValues } from '../store/measurements';
import { photoDetail } from '../store/photos';
import { readingsByPlant } from '../store/plants';
import type { Project } from '../store/project';

/** One plant as one photo shows it. */
export interface View {
  plantId: string;
  photoId: string;
  /** The photo's name. */
  name: string;
  /** Among the plants found in the photo, or -1. */
  index: number;
  /** A run's id or REVIEWED, or null where the source has nothing for the photo. */
  source: string | null;
  values: PhotoValues[number] | undefined;
}

/** Which row of `measurements` counts for a photo. */
const SOURCE_OF = {
  model: 'photos.run_id',
  reviewed: `(SELECT '${REVIEWED}' FROM reviews WHERE photo_id = photos.id AND accepted AND deleted_at IS NULL)`,
  run: '(SELECT run_id FROM predictions WHERE run_id = @runId AND photo_id = photos.id)',
};

/** The views that are not excluded, by plant. Values that the cache lacks, or holds for other settings, are worked out now. */
export function viewsByPlant(project: Project, source: 'model' | 'reviewed' | { runId: string }): Map<string, View[]> {
  const { db, settings } = project;
  const rows = db.all<Omit<View, 'values' | 'index'> & { position: number; traits: string | null }>(
    `SELECT plant_id AS plantId, photos.id AS photoId, name, position, wanted AS source, traits
     FROM (SELECT id, name, correction, ${SOURCE_OF[typeof source === 'string' ? source : 'run']} AS wanted
       FROM photos WHERE deleted_at IS NULL AND excluded_for IS NULL) AS photos
     JOIN specimens ON specimens.photo_id = photos.id AND specimens.deleted_at IS NULL
     LEFT JOIN measurements ON source = wanted AND measurements.photo_id = photos.id AND basis = @basis || correction`,
    { basis: basisOf(settings), ...(typeof source === 'object' && source) },
  );
  function measureNow(photoId: string, from: string | null): PhotoValues {
    if (from === null) return [];
    const photo = photoDetail(db, photoId, from === REVIEWED ? undefined : from);
    const findings = from === REVIEWED ? photo.review && sheetFindings(photo, photo.review) : modelFindings(photo);
    return findings ? storeMeasurement(db, photo, from, findings) : [];
  }
  const specimens = new Map<string, number>();
  for (const { photoId, position } of rows) if (position > 0) specimens.set(photoId, (specimens.get(photoId) ?? 1) + 1);
  const viewsOf = (): View[] =>
    rows.map(({ traits, plantId, photoId, name, position, source: from }) => {
      const plants = traits === null ? measureNow(photoId, from) : (JSON.parse(traits) as PhotoValues);
      const places = plants.map((values) => values[values.length - 1] ?? 0);
      const index = specimenPositions(places, specimens.get(photoId) ?? 1).indexOf(position);
      return { plantId, photoId, name, index, source: from, values: index < 0 ? undefined : plants[index] };
    });
  const isStale = rows.some(({ traits, source: from }) => traits === null && from !== null);
  return groupBy(isStale ? db.transaction(viewsOf) : viewsOf(), ({ plantId }) => plantId);
}

/** A plant's value of each trait: the median of its views. */
export function mediansOf(views: readonly View[], traits: readonly string[]): Map<string, number> {
  const medians = new Map<string, number>();
  traits.forEach((trait, index) => {
    const values: number[] = [];
    for (const view of views) {
      const value = view.values?.[index];
      if (typeof value === 'number') values.push(value);
    }
    if (values.length > 0) medians.set(trait, median(values));
  });
  return medians;
}

export interface StoredPlant extends TrialPlant {
  id: string;
  views: View[];
}

export const trialPlants = (project: Project, source: TrialSource): StoredPlant[] =>
  project.db.remembered(`plants by ${source}`, () => readPlants(project, source));

function readPlants(project: Project, source: TrialSource): StoredPlant[] {
  const { db, settings } = project;
  const plants = db.all<Pick<StoredPlant, 'id' | 'name' | 'variety' | 'plot' | 'block' | 'environment'>>(
    `SELECT plants.id, plants.name, varieties.name AS variety, ifnull(plot_id, '') AS plot, ifnull(block_id, '') AS block, ifnull(environment_id, '') AS environment
     FROM plants LEFT JOIN varieties ON varieties.id = variety_id LEFT JOIN plots ON plots.id = plot_id LEFT JOIN blocks ON blocks.id = block_id
     WHERE plants.deleted_at IS NULL ORDER BY plants.rowid`,
  );
  const readings = readingsByPlant(db);
  const allViews = source === 'ruler' ? new Map<string, View[]>() : viewsByPlant(project, source);
  const traits = photoTraitsOf(settings);
  return plants.map((plant) => {
    const views = allViews.get(plant.id) ?? [];
    const ruler = new Map<string, number[]>();
    for (const { trait, value } of readings.get(plant.id) ?? []) ruler.set(trait, [...(ruler.get(trait) ?? []), value]);
    return Object.assign(plant, {
      views,
      ruler,
      fromPhotos: mediansOf(views, traits),
      photos: views.map(({ name }) => name),
    });
  });
}
