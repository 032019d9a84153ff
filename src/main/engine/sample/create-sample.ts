import { randomUUID } from 'node:crypto';
import { chordLength } from '../../../core/geometry/path';
import { round } from '../../../core/numbers';
import { Random } from '../../../core/random';
import { BENCH_DISC_CM, type GrownPlant } from '../drawn/grow-plant';
import { DEFAULT_MODEL_OPTIONS } from '../inference/prepare-model';
import type { Database } from '../store/database';
import { createJob, type Job } from '../store/jobs';
import type { Project } from '../store/project';
import { SAMPLE_PHOTOS, SAMPLE_PLANTS } from './trial';

const ORIGIN = 'sample';
const RULER_DEVIATION_CM = 0.3;

function simulatedReadings(random: Random, { stems }: GrownPlant): Record<string, number[]> {
  return {
    heightCm: Array.from({ length: 3 }, () => round(random.normal(chordLength(stems[0].path), RULER_DEVIATION_CM), 1)),
    mainStemNodes: [stems[0].path.length],
    branches: [stems.length - 1],
  };
}

/** Enters the trial's plan and simulated ruler readings into an empty project. The job then draws and measures its photos. */
export function planSample(project: Project): Job {
  const { db } = project;
  const random = new Random(1);
  const ids = new Map<string, string>();
  const once = (table: string, ...values: (string | null)[]): string => {
    const key = [table, ...values].join();
    const id = ids.get(key) ?? randomUUID();
    if (!ids.has(key)) db.run(`INSERT INTO ${table} VALUES (?, ${values.map(() => '?').join()}, NULL)`, id, ...values);
    ids.set(key, id);
    return id;
  };
  return db.transaction(() => {
    project.change({ isSample: true, discCm: BENCH_DISC_CM, discAsked: true });
    for (const { name, block, plot, variety, grown } of SAMPLE_PLANTS) {
      const plotId = once('plots', once('blocks', once('environments', 'Drawn field', null), block), plot);
      const plantId = once('plants', name, ORIGIN, plotId, once('varieties', variety));
      for (const [trait, values] of Object.entries(simulatedReadings(random, grown))) {
        values.forEach((value, repeat) =>
          db.run(
            'INSERT INTO ruler_readings VALUES (?, ?, ?, ?, ?, NULL)',
            randomUUID(),
            plantId,
            trait,
            repeat + 1,
            value,
          ),
        );
      }
    }
    return createJob(
      db,
      'sample',
      DEFAULT_MODEL_OPTIONS,
      SAMPLE_PHOTOS.map(({ name }, index) => ({ name, subject: String(index) })),
    );
  });
}

export function samplePlantId(db: Database, photoIndex: number): string | undefined {
  return db.one<{ id: string }>(
    'SELECT id FROM plants WHERE origin = ? AND name = ?',
    ORIGIN,
    SAMPLE_PHOTOS[photoIndex].plant.name,
  )?.id;
}
