import { group } from 'd3-array';
import { leastBy, mean } from '#core/numbers';
import { spreadOver, standing, type Gallery } from '#core/reports/gallery';
import type { TrialSource } from '#core/reports/trial';
import { levelStems } from '#core/scale/level-plant';
import type { Project } from '../../store/project';
import { stemsIn, trialPlants, valueIn, withRowPlants, type StoredPlant } from './trial-plants';

const PLANTS_EACH = 5;

const heightOf = ({ fromPhotos }: StoredPlant): number => fromPhotos.get('heightCm') ?? NaN;

/** Some of the varieties, tallest first, each with plants from its shortest to its tallest. */
export function gallery(project: Project, from: TrialSource, first: number, count: number): Gallery {
  const { db, settings } = project;
  const source = from === 'ruler' ? 'model' : from;
  const measured = withRowPlants(project, trialPlants(project, source)).filter(
    (plant) => plant.variety !== null && heightOf(plant) > 0,
  );
  const ranked = [...group(measured, ({ variety }) => variety ?? '')]
    .map(([name, plants]) => ({ name, plants, meanCm: mean(plants.map(heightOf)) }))
    .sort((a, b) => b.meanCm - a.meanCm);
  const skeletonOf = (plant: StoredPlant): Gallery['varieties'][number]['plants'] => {
    const view = leastBy(plant.views, (each) =>
      Math.abs((valueIn(db, settings, each, 'heightCm') ?? Infinity) - heightOf(plant)),
    );
    const pxPerCm = view.scaled?.pxPerCm;
    return pxPerCm
      ? [{ name: plant.name, stems: standing(levelStems(stemsIn(db, view), view.scaled?.card), pxPerCm) }]
      : [];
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
