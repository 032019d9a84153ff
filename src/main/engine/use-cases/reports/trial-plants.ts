import { group } from 'd3-array';
import type { Path } from '#core/geometry/path';
import { median } from '#core/numbers';
import { traitsOfValues } from '#core/pixel-values';
import type { Settings } from '#core/project';
import type { TraitLookup, TrialPlant, TrialSource } from '#core/reports/trial';
import { specimenPositions } from '#core/traits/bench-order';
import { angleTraits } from '#core/traits/soybean-traits';
import type { Database } from '../../store/database';
import { placedPlants, readingsByPlant } from '../../store/plants';
import type { Project } from '../../store/project';
import { specimenRows, storedStems, type SpecimenRow } from '../../store/results';

/** One plant as one photo shows it. */
export interface View extends SpecimenRow {
  /** Among the plants found in the photo, or -1. */
  index: number;
  /** Worked out when it is first asked for. */
  scaled?: ReturnType<typeof traitsOfValues>;
}

/** The views that are not excluded, by plant. */
export function viewsByPlant({ db }: Project, source: 'model' | 'reviewed' | { runId: string }): Map<string, View[]> {
  const rows = specimenRows(db, source);
  const specimens = new Map<string, number>();
  for (const { photoId, position } of rows) if (position > 0) specimens.set(photoId, (specimens.get(photoId) ?? 1) + 1);
  const views = rows.map((row) => {
    const places = !row.values
      ? []
      : row.values.kind === 'count'
        ? [0]
        : row.values.plants.map(({ placeInRow }) => placeInRow);
    return Object.assign(row, {
      index: specimenPositions(places, specimens.get(row.photoId) ?? 1).indexOf(row.position),
    });
  });
  return group(views, ({ plantId }) => plantId);
}

export const stemsIn = (db: Database, { source, photoId, index }: View): Path[] =>
  storedStems(db, source ?? '', photoId)[index];

export function valueIn(db: Database, settings: Settings, view: View, trait: string): number | null {
  const { values, index } = view;
  if (!values || index < 0) return null;
  const { pxPerCm, traits } = (view.scaled ??= traitsOfValues(values, view, settings));
  if (values.kind === 'skeleton' && trait === 'meanBranchAngleDeg')
    return angleTraits(stemsIn(db, view), values.plants[index].heightPx, pxPerCm).meanBranchAngleDeg;
  return Object.hasOwn(traits[index], trait) ? (traits[index][trait] ?? null) : null;
}

/** A plant's value of a trait is the median of its views. */
export const mediansOf = (db: Database, settings: Settings, views: readonly View[]): TraitLookup => ({
  get(trait) {
    const values: number[] = [];
    for (const view of views) {
      const value = valueIn(db, settings, view, trait);
      if (value !== null) values.push(value);
    }
    return values.length > 0 ? median(values) : undefined;
  },
});

export interface StoredPlant extends TrialPlant {
  id: string;
  views: View[];
}

export const trialPlants = (project: Project, source: TrialSource): StoredPlant[] =>
  project.db.remembered(`plants by ${source}`, () => readPlants(project, source));

function readPlants(project: Project, source: TrialSource): StoredPlant[] {
  const { db, settings } = project;
  const readings = readingsByPlant(db);
  const allViews = source === 'ruler' ? new Map<string, View[]>() : viewsByPlant(project, source);
  return placedPlants(db).map((plant) => {
    const views = allViews.get(plant.id) ?? [];
    const ruler = new Map<string, number[]>();
    for (const { trait, value } of readings.get(plant.id) ?? []) ruler.set(trait, [...(ruler.get(trait) ?? []), value]);
    return Object.assign(plant, {
      views,
      ruler,
      fromPhotos: mediansOf(db, settings, views),
      photos: views.map(({ name }) => name),
    });
  });
}
