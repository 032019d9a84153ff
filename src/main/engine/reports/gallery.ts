import { measure, scaleSourceOf } from '../../../core/measurement';
import { groupBy, leastBy, mean } from '../../../core/numbers';
import { spreadOver, standing, type Gallery } from '../../../core/reports/gallery';
import type { TrialSource } from '../../../core/reports/trial';
import { taskOf } from '../../../core/tasks';
import { photoDetail } from '../store/photos';
import type { Project } from '../store/project';
import { findingsOf } from './project-report';
import { trialPlants, type StoredPlant } from './trial-plants';

const PLANTS_EACH = 5;

const heightOf = ({ fromPhotos }: StoredPlant): number => fromPhotos.get('heightCm') ?? NaN;

/** Some of the varieties, tallest first, each with plants from its shortest to its tallest. */
export function gallery(project: Project, from: TrialSource, first: number, count: number): Gallery {
  const { db, settings } = project;
  const source = from === 'ruler' ? 'model' : from;
  const measured = taskOf(settings.task).hasSkeleton
    ? trialPlants(project, source).filter((plant) => plant.variety !== null && heightOf(plant) > 0)
    : [];
  const ranked = [...groupBy(measured, ({ variety }) => variety ?? '')]
    .map(([name, plants]) => ({ name, plants, meanCm: mean(plants.map(heightOf)) }))
    .sort((a, b) => b.meanCm - a.meanCm);
  const skeletonOf = (plant: StoredPlant): Gallery['varieties'][number]['plants'] => {
    // The height is the first of a soybean plant's values.
    const view = leastBy(plant.views, ({ values }) => Math.abs((values?.[0] ?? Infinity) - heightOf(plant)));
    const photo = photoDetail(db, view.photoId);
    const findings = findingsOf(photo, source);
    if (!findings) return [];
    const { plants, pxPerCm } = measure(findings, scaleSourceOf(settings, photo.correction), settings);
    return pxPerCm ? [{ name: plant.name, stems: standing(plants[view.index].stems, pxPerCm) }] : [];
  };
  return {
    total: ranked.length,
    tallestCm: measured.reduce((tallest, plant) => Math.max(tallest, heightOf(plant)), 0),
    varieties: ranked.slice(first, first + count).map(({ name, plants }) => ({
      name,
      plants: spreadOver(
        plants.toSorted((a, b) => heightOf(a) - heightOf(b)),
        PLANTS_EACH,
      ).flatMap(skeletonOf),
    })),
  };
}
