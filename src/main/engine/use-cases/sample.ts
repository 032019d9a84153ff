import { chordLength } from '#core/geometry/path';
import { DEFAULT_MODEL_OPTIONS } from '#core/model/model-options';
import { round } from '#core/numbers';
import { Random } from '#core/random';
import type { SheetPlant } from '#core/sheets/parse-sheet';
import { createJob } from '../store/jobs';
import { storePlan } from '../store/plan';
import { BENCH_DISC_CM, type GrownPlant } from '../synthetic/grow-plant';
import { SAMPLE_PHOTOS, SAMPLE_PLANTS } from '../synthetic/sample-trial';
import type { Context } from './context';

const RULER_DEVIATION_CM = 0.3;

function simulatedReadings(random: Random, { stems }: GrownPlant): SheetPlant['readings'] {
  return [
    ...[1, 2, 3].map((repeat) => ({
      trait: 'heightCm',
      repeat,
      value: round(random.normal(chordLength(stems[0].path), RULER_DEVIATION_CM), 1),
    })),
    { trait: 'mainStemNodes', repeat: 1, value: stems[0].path.length },
    { trait: 'branches', repeat: 1, value: stems.length - 1 },
  ];
}

/** Enters the trial's plan and simulated ruler readings into an empty project. A job then draws and measures its photos. */
export function makeSample({ project, jobs }: Context): void {
  const random = new Random(1);
  const plants = SAMPLE_PLANTS.map((plant) => ({
    ...plant,
    site: 'Drawn field',
    year: '',
    isCheck: plant.varietyIndex === 1,
    readings: simulatedReadings(random, plant.grown),
  }));
  const job = project.db.transaction(() => {
    project.change({ isSample: true, discCm: BENCH_DISC_CM, discAsked: true });
    storePlan(project, plants);
    return createJob(
      project.db,
      { kind: 'sample', options: DEFAULT_MODEL_OPTIONS },
      SAMPLE_PHOTOS.map(({ name }, index) => ({ name, subject: String(index) })),
    );
  });
  void jobs.add(job);
}
