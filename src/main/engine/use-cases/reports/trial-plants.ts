import { group, sort } from 'd3-array';
import type { Path } from '#core/geometry/path';
import { groupsOf, median } from '#core/numbers';
import { mainStemsIn, traitsOfValues } from '#core/pixel-values';
import type { Settings } from '#core/project';
import { disagreeing, lacksScale, spoils, type HoldReason, type LeftOut } from '#core/reports/left-out';
import type { OverruleMark } from '#core/reports/overrule-marks';
import type { TraitLookup, TrialPlant, TrialSource } from '#core/reports/trial';
import { levelStems } from '#core/scale/level-plant';
import { rowPlantName, specimenPositions } from '#core/traits/bench-order';
import { countsByOwner } from '#core/traits/lanes';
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
  /** Its plant's other photos give another height. */
  disagrees?: boolean;
  /** Its tray has another number of lanes than were named. */
  lanesDiffer?: boolean;
}

/** One for each line of each tray, with the counts of its own lanes. */
function laneViews(rows: readonly SpecimenRow[]): View[] {
  return groupsOf(
    sort(rows, ({ position }) => position),
    ({ photoId }) => photoId,
  ).flatMap((own) => {
    const [{ values, lanes }] = own;
    const found = values?.kind === 'count' && lanes ? values.lanes?.[lanes] : undefined;
    const counts = countsByOwner(
      found,
      own.map(({ plantId }) => plantId),
    );
    return groupsOf(own, ({ plantId }) => plantId).map(([row]) => ({
      ...row,
      values: values && { ...values, counts: counts?.get(row.plantId) ?? {} },
      index: 0,
      isOfRow: false,
      lanesDiffer: !counts,
      // A typed count is the whole tray's. A voided one is every line's.
      overrules: row.overrules.filter(({ value }) => value === null),
    }));
  });
}

/** The views that are not excluded, by plant. */
export function viewsByPlant(
  { db, settings }: Project,
  source: 'model' | 'reviewed' | { runId: string },
): Map<string, View[]> {
  const all = specimenRows(db, source);
  const rows = all.filter(({ lanes }) => !lanes);
  const specimens = new Map<string, number>();
  for (const { photoId, position } of rows) if (position > 0) specimens.set(photoId, (specimens.get(photoId) ?? 1) + 1);
  const views: View[] = rows.map((row) => {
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
  const byPlant = group([...views, ...laneViews(all.filter(({ lanes }) => lanes))], ({ plantId }) => plantId);
  for (const own of byPlant.values()) {
    const heights =
      own.length > 1 ? own.map((view) => (view.isOfRow ? null : valueIn(db, settings, view, 'heightCm'))) : [];
    for (const [index, disagrees] of disagreeing(heights).entries()) own[index].disagrees = disagrees;
  }
  return byPlant;
}

export const stemsIn = (db: Database, { source, photoId, index }: View): Path[] =>
  storedStems(db, source ?? '', photoId)[index];

const placeOf = ({ values, index }: View): number =>
  values?.kind === 'skeleton' ? (values.plants[index]?.placeInRow ?? -1) : index;

const overrulesIn = (view: View): Overrule[] =>
  view.overrules.length > 0 && view.values
    ? overrulesFor(view.overrules, mainStemsIn(view.values), view.index, view.source !== REVIEWED)
    : [];

/** Why some of its traits are left out. */
function holdReasons(settings: Settings, view: View): HoldReason[] {
  if (view.values && view.lanesDiffer) return ['lanesDiffer'];
  if (!view.values) return [];
  const { flags } = (view.scaled ??= traitsOfValues(view.values, view, settings));
  if (view.isAccepted) return flags.filter(lacksScale);
  return view.disagrees ? [...flags, 'photosDisagree'] : flags;
}

/** Null where it has none, or where that is left out. */
export function valueIn(db: Database, settings: Settings, view: View, trait: string): number | null {
  const { values, index } = view;
  if (!values || index < 0 || holdReasons(settings, view).some((reason) => spoils(reason, trait))) return null;
  const { pxPerCm, traits, card } = (view.scaled ??= traitsOfValues(values, view, settings));
  const angles =
    values.kind === 'skeleton' &&
    trait === 'meanBranchAngleDeg' &&
    angleTraits(levelStems(stemsIn(db, view), card), values.plants[index].heightPx, pxPerCm);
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

function marksOfViews(settings: Settings, views: readonly View[]): ReturnType<TrialPlant['marksOf']> {
  const doubts = views.flatMap(({ values, index }) =>
    values?.kind === 'skeleton' ? (values.plants[index]?.doubt ?? []) : [],
  );
  const flags = views.flatMap((view) =>
    view.values ? (view.scaled ??= traitsOfValues(view.values, view, settings)).flags : [],
  );
  return { doubt: doubts.length > 0 ? Math.max(...doubts) : null, flags: [...new Set(flags)] };
}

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
      marksOf: () => marksOfViews(settings, views),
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

/** The photos that any of these traits is left out of. */
export function leftOutOf(settings: Settings, plants: readonly StoredPlant[], traits: readonly string[]): LeftOut[] {
  const found = new Map<string, LeftOut>();
  for (const { name: plant, variety, views } of plants)
    for (const view of views) {
      const reasons = holdReasons(settings, view).filter((reason) => traits.some((trait) => spoils(reason, trait)));
      if (reasons.length === 0 || found.has(view.photoId)) continue;
      const spoilt = traits.filter((trait) => reasons.some((reason) => spoils(reason, trait)));
      found.set(view.photoId, { photoId: view.photoId, photo: view.name, plant, variety, reasons, traits: spoilt });
    }
  return [...found.values()];
}
