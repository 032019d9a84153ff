import { chordLength, type Path } from '../geometry/path';
import type { Plant } from '../traits/soybean-traits';
import type { Card } from './marks';
import { levelling } from './scale';

export const levelStems = (stems: Path[], card: Card | undefined): Path[] =>
  card ? stems.map((stem) => stem.map(levelling(card))) : stems;

/** The plant as a level camera would have seen it. With no card, it is taken to be so already. */
export function levelPlant(plant: Plant, card: Card | undefined): Plant {
  if (!card) return plant;
  const level = levelling(card);
  const { published, podNodes } = plant;
  const stems = plant.stems.map((stem) => stem.map(level));
  const stretch = chordLength(stems[0]) / chordLength(plant.stems[0]);
  return {
    stems,
    podNodes: podNodes?.map(level) ?? null,
    ...(published && { published: { ...published, heightPx: published.heightPx * stretch } }),
  };
}
