import { group, sort } from 'd3-array';
import type { Path } from '#core/geometry/path';
import { median } from '#core/numbers';
import { mainStemsIn, traitsOfValues } from '#core/pixel-values';
import type { Settings } from '#core/project';
import type { OverruleMark } from '#core/reports/overrule-marks';
import type { TraitLookup, TrialPlant, TrialSource } from '#core/reports/trial';
import { rowPlantName, specimenPositions } from '#core/traits/bench-order';
import { overruled, overrulesFor, type Overrule } from '#core/traits/overrules';
import { angleTraits } from '#core/traits/soybean-traits';
import type { Database } from '../../store/database';
import { placedPlants, readingsByPlant } from '../../store/plants';
import type { Project } from '../../store/project';
import { REVIEWED, specimenRows, storedStems, type SpecimenRow } from '../../store/results';

/** One plant as one photo shows it. */
export interface View extends SpecimenRow {
  /** Among the plants found in the photo, or -1. */
  index: number;
  /** The photo shows a row of plants, and names only one, or only their plot. */
  isOfRow: boolean;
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
    const named = specimens.get(row.photoId) ?? 1;
    return Object.assign(row, {
      index: specimenPositions(places, named).indexOf(row.position),
      isOfRow: named === 1 && places.length > 1,
    });
  });
  return group(views, ({ plantId }) => plantId);
}

export const stemsIn = (db: Database, { source, photoId, index }: View): Path[] =>
  storedStems(db, source ?? '', photoId)[index];

const placeOf = ({ values, index }: View): number =>
  values?.kind === 'skeleton' ? (values.plants[index]?.placeInRow ?? -1) : index;

const overrulesIn = (view: View): Overrule[] =>
  view.overrules.length > 0 && view.values
    ? overrulesFor(view.overrules, mainStemsIn(view.values), view.index, view.source !== REVIEWED)
    : [];

export function valueIn(db: Database, settings: Settings, view: View, trait: string): number | null {
  const { values, index } = view;
  if (!values || index < 0) return null;
  const { pxPerCm, traits } = (view.scaled ??= traitsOfValues(values, view, settings));
  const angles =
    values.kind === 'skeleton' &&
    trait === 'meanBranchAngleDeg' &&
    angleTraits(stemsIn(db, view), values.plants[index].heightPx, pxPerCm);
  const found = angles ? { [trait]: angles.meanBranchAngleDeg } : traits[index];
  const own = view.overrules.length > 0 ? overruled(found, overrulesIn(view)) : found;
  return Object.hasOwn(own, trait) ? (own[trait] ?? null) : null;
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

/** For comparing varieties: where all of a plant's photos show a row, each plant of that row counts, in the same plot. */
export function withRowPlants({ db, settings }: Project, plants: readonly StoredPlant[]): StoredPlant[] {
  return plants.flatMap((plant) => {
    const rows = plant.views.filter(({ isOfRow }) => isOfRow);
    if (rows.length === 0 || plant.views.some(({ isOfRow, index }) => !isOfRow && index >= 0)) return plant;
    const each = rows.flatMap((view) =>
      view.values?.kind === 'skeleton' ? view.values.plants.map((_, index) => ({ ...view, index })) : [],
    );
    return sort(group(each, placeOf), ([place]) => place).map(([place, views]) => ({
      ...plant,
      name: rowPlantName(plant.name, place),
      views,
      // The readings were of one plant, and count once.
      ruler: place === 0 ? plant.ruler : new Map<string, number[]>(),
      fromPhotos: mediansOf(db, settings, views),
    }));
  });
}

export const overruleMarks = (plants: readonly StoredPlant[]): OverruleMark[] =>
  plants.flatMap(({ name: plant, variety, views }) =>
    views.flatMap((view) => overrulesIn(view).map((overrule) => ({ plant, variety, photo: view.name, overrule }))),
  );
