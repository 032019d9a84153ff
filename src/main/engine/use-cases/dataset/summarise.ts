import { group } from 'd3-array';
import { noneBySplit, type BySplit, type ClassSummary, type DatasetSummary } from '#core/dataset/summary';
import { sum } from '#core/numbers';
import { naturally } from '../../files/find-files';
import type { Project } from '../../store/project';
import { sizeCounts } from '../../store/results';
import { datasetPhotos, nearDuplicateIds, storedParts, storedPlan, type DatasetPhoto } from '../../store/splits';
import { isAccepted } from './split-photos';

/** As the split stands in the store: it is not brought up to date here. */
export function summarise({ db, settings }: Project): DatasetSummary {
  const all = datasetPhotos(db);
  const accepted = all.filter(isAccepted);
  const [parts, counts, duplicates] = [storedParts(db), sizeCounts(db), nearDuplicateIds(db)];
  const partOf = ({ id }: DatasetPhoto): keyof BySplit => parts.get(id) ?? 'unplaced';
  const byPart = (photos: Iterable<DatasetPhoto>): BySplit => {
    const tally = noneBySplit();
    for (const photo of photos) tally[partOf(photo)]++;
    return tally;
  };
  const blank = (name: string): ClassSummary => ({ name, shapes: noneBySplit(), photos: 0, sizes: [0, 0, 0] });
  const classes = new Map(settings.classes.map(({ name }) => [name, blank(name)]));
  for (const photo of accepted) {
    for (const [name, ...sizes] of counts.get(photo.id) ?? []) {
      const summary = classes.get(name) ?? blank(name);
      summary.photos++;
      summary.shapes[partOf(photo)] += sum(sizes);
      sizes.forEach((count, size) => (summary.sizes[size] += count));
      classes.set(name, summary);
    }
  }
  const excluded = all.filter(({ status }) => status === 'excluded').length;
  return {
    plan: storedPlan(db) ?? null,
    photos: byPart(accepted),
    plants: byPart(new Map(accepted.map((photo) => [photo.plantId, photo])).values()),
    classes: [...classes.values()],
    varieties: [...group(accepted, ({ variety }) => variety)]
      .flatMap(([name, photos]) => (name === null ? [] : { name, photos: byPart(photos) }))
      .sort((a, b) => naturally(a.name, b.name)),
    empty: accepted.filter(({ id }) => !counts.get(id)?.length).length,
    nearDuplicates: accepted.filter(({ id }) => duplicates.has(id)).length,
    unreviewed: all.length - accepted.length - excluded,
    excluded,
  };
}
