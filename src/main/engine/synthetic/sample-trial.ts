import { Random } from '#core/random';
import type { BenchOptions } from './bench-photo';
import { benchHabit, growPlant, type GrownPlant } from './grow-plant';

const VARIETIES = [
  { name: 'Drawn A', heightCm: 52, mainStemNodes: 13, branches: 3, branchAngleDeg: 44 },
  { name: 'Drawn B', heightCm: 66, mainStemNodes: 15, branches: 2, branchAngleDeg: 34 },
  { name: 'Drawn C', heightCm: 69, mainStemNodes: 16, branches: 3, branchAngleDeg: 58 },
  { name: 'Drawn D', heightCm: 84, mainStemNodes: 18, branches: 0, branchAngleDeg: 26 },
];
const BLOCK_EFFECTS_CM = [-2, 0.5, 1.5];
const PLANTS_PER_PLOT = 2;
const FIRST_SEED = 500_000;

export interface SamplePlant {
  name: string;
  block: string;
  plot: string;
  variety: string;
  /** Its variety's place in the list, which also decides its colour. */
  varietyIndex: number;
  grown: GrownPlant;
}

/** A randomised complete block trial of drawn plants. */
export const SAMPLE_PLANTS: SamplePlant[] = BLOCK_EFFECTS_CM.flatMap((blockEffectCm, block) => {
  const random = new Random(FIRST_SEED + block);
  const order = VARIETIES.map((_, varietyIndex) => ({ varietyIndex, lot: random.next() })).sort(
    (a, b) => a.lot - b.lot,
  );
  return order.flatMap(({ varietyIndex }, place) => {
    const { name: variety, ...usual } = VARIETIES[varietyIndex];
    const plot = String(100 * (block + 1) + place + 1);
    const plotEffectCm = random.normal(blockEffectCm, 2);
    return Array.from({ length: PLANTS_PER_PLOT }, (_, index) => {
      const habit = {
        ...benchHabit(random),
        heightCm: random.normal(usual.heightCm + plotEffectCm, 3),
        mainStemNodes: usual.mainStemNodes + random.integer(-1, 1),
        branches: Math.max(0, usual.branches + random.integer(-1, 1)),
        branchAngleDeg: usual.branchAngleDeg,
      };
      return {
        name: `${plot}-${index + 1}`,
        block: String(block + 1),
        plot,
        variety,
        varietyIndex,
        grown: growPlant(random, habit),
      };
    });
  });
});

/** Second photos of some plants, each with a fault that should raise a flag. */
const FAULTS: [plant: number, fault: BenchOptions][] = [
  [3, { withoutDisc: true }],
  [10, { discFlattening: 0.9 }],
  [17, { blurPx: 7 }],
];

export const SAMPLE_PHOTOS = [
  ...SAMPLE_PLANTS.map((plant) => ({ name: `${plant.name}.jpg`, plant, fault: {} })),
  ...FAULTS.map(([index, fault]) => ({
    name: `${SAMPLE_PLANTS[index].name}_b.jpg`,
    plant: SAMPLE_PLANTS[index],
    fault,
  })),
].map((photo, index) => ({ ...photo, seed: FIRST_SEED + 100 + index }));
