import { randomUUID } from 'node:crypto';
import sharp from 'sharp';
import type { Label } from '#core/annotation/annotation';
import { BRANCH, NODE, POD } from '#core/detection';
import { stemBox } from '#core/geometry/box';
import type { Point } from '#core/geometry/point';
import { DEFAULT_MODEL_OPTIONS } from '#core/model/model-options';
import { Random } from '#core/random';
import { sha256 } from '../src/main/engine/files/sha256';
import { ingest } from '../src/main/engine/jobs/ingest';
import { runJob } from '../src/main/engine/jobs/run-job';
import { storeEdit } from '../src/main/engine/store/annotations';
import { addPhoto, photoDetail } from '../src/main/engine/store/photos';
import { Project } from '../src/main/engine/store/project';
import { PhotoFile } from '../src/main/engine/vision/photo-file';
import { drawnPhotos } from './drawn-photos';

const WIDTH = 6000;

function crowdOn(stems: Point[][], count: number): Label[] {
  const random = new Random(1);
  const nodes = stems
    .flatMap((stem, index) => stem.slice(index === 0 ? 0 : 1))
    .map(([cx, cy]) => ({ label: NODE, cx, cy, w: 50, h: 50, angleDeg: 0 }));
  const plant = [...nodes, ...stems.map((stem) => ({ label: BRANCH, ...stemBox(stem, stems[0]) }))];
  const pods = Array.from({ length: count - plant.length }, () => ({
    label: POD,
    cx: random.between(0, WIDTH),
    cy: random.between(0, 4000),
    w: random.between(120, 220),
    h: random.between(35, 60),
    angleDeg: random.between(0, 180),
  }));
  return [...plant, ...pods].map((shape) => ({ ...shape, id: randomUUID() }));
}

/**
 * A project of `total` photos. The first `real`, by name, are 24-megapixel files, imported and measured as any are; the first
 * of those has `shapes` labels. The rest are rows with a copy of a real prediction and no file, and are never opened.
 * Gives the place of a node to drag.
 */
export async function writeLargeProject(
  folder: string,
  { total, real, shapes }: { total: number; real: number; shapes: number },
): Promise<Point> {
  const project = Project.create(folder);
  const { db } = project;
  project.change({ discCm: 5, discAsked: true });
  const named = (index: number) => ({ name: `${String(index).padStart(5, '0')}.jpg`, path: `${index}.jpg` });
  const ids: string[] = [];
  for (const [index, { file }] of (await drawnPhotos('test', real)).entries()) {
    const jpeg = await sharp(file).resize(WIDTH).jpeg({ quality: 92 }).toBuffer();
    ids.push(addPhoto(db, named(index), await ingest(folder, await PhotoFile.of(jpeg))).id);
  }
  await runJob(project, await planPrediction(project, DEFAULT_MODEL_OPTIONS), { onStatus: () => undefined });
  const { stems } = ids
    .map((id) => photoDetail(db, id).prediction?.plants.at(0))
    .find((plant) => plant && plant.stems.length > 3) ?? { stems: [] };
  const { runId } = photoDetail(db, ids[0]);
  db.transaction(() => {
    for (let index = real; index < total; index++) {
      const hash = sha256(String(index));
      const { id } = addPhoto(db, named(index), { hash, format: 'jpeg', width: WIDTH, height: 4000, isWritten: false });
      db.run(
        'UPDATE photos SET (run_id, summary) = (SELECT run_id, summary FROM photos WHERE id = ?) WHERE id = ?',
        ids[index % real],
        id,
      );
      db.run(
        'INSERT INTO predictions SELECT run_id, ?, device, analysis FROM predictions WHERE run_id = ? AND photo_id = ?',
        id,
        runId,
        ids[index % real],
      );
    }
    storeEdit(
      db,
      { photoId: ids[0], sheet: { put: crowdOn(stems, shapes), remove: [], choices: NO_CHOICES, accepted: false } },
      'bench',
    );
    refreshSummary(db, ids[0]);
  });
  db.close();
  return stems[0][stems[0].length - 3];
}
