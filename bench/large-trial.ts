import { writeFileSync } from 'node:fs';
import Papa from 'papaparse';
import { DEFAULT_MODEL_OPTIONS } from '#core/model/model-options';
import { round } from '#core/numbers';
import type { Prediction } from '#core/photo-result';
import { Random } from '#core/random';
import { sha256 } from '../src/main/engine/files/sha256';
import { beginRun } from '../src/main/engine/jobs/model-in-use';
import { Workers } from '../src/main/engine/jobs/workers';
import { addPhoto } from '../src/main/engine/store/photos';
import { plantRows } from '../src/main/engine/store/plants';
import { showPrediction } from '../src/main/engine/store/predictions';
import { Project } from '../src/main/engine/store/project';
import { drawnPhotos } from './drawn-photos';

const DRAWN = 20;

/** 500 varieties in 3 blocks, 10 plants a plot, with three height repeats and two counts. */
export function writeLargeSheet(path: string): void {
  const random = new Random(1);
  const rows = Array.from({ length: 500 }, (_, variety) => ({ variety, heightCm: random.normal(75, 10) })).flatMap(
    ({ variety, heightCm }) =>
      [1, 2, 3].flatMap((block) => {
        const plotCm = random.normal(heightCm, 3);
        return Array.from({ length: 10 }, (_, plant) => [
          `${variety}-${block}-${plant}`,
          `V${variety}`,
          block,
          ...[1, 2, 3].map(() => round(random.normal(plotCm, 4), 1)),
          random.integer(12, 20),
          random.integer(0, 5),
        ]);
      }),
  );
  writeFileSync(
    path,
    Papa.unparse([
      ['plant', 'variety', 'block', 'height 1', 'height 2', 'height 3', 'main-stem nodes', 'branches'],
      ...rows,
    ]),
  );
}

/** Gives the project's plants `total` photos, in turn: rows with no file, each with the prediction of one of 20 drawn photos. */
export async function addPredictedPhotos(folder: string, total: number): Promise<void> {
  const project = Project.open(folder);
  const { db } = project;
  project.change({ discCm: 5, discAsked: true });
  const { id: runId, model, settings } = await beginRun(project, 'soybean', DEFAULT_MODEL_OPTIONS);
  const workers = new Workers(1);
  const predictions: Prediction[] = [];
  for (const { file } of await drawnPhotos('test', DRAWN))
    predictions.push(await workers.analyse({ ...settings, model: model.path, path: file }));
  await workers.close();
  const [plants, random] = [plantRows(db), new Random(2)];
  db.transaction(() => {
    for (let index = 0; index < total; index++) {
      const name = `${plants[index % plants.length].name}_${index}.jpg`;
      const prediction = predictions[random.integer(0, DRAWN - 1)];
      const hash = sha256(name);
      const { id } = addPhoto(db, { name, path: name }, { ...prediction, hash, format: 'jpeg', isWritten: false });
      showPrediction(db, runId, id, { prediction, device: 'cpu' });
    }
  });
  db.close();
}
