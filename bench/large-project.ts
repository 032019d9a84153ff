import sharp from 'sharp';
import type { Annotation } from '#core/annotation/annotation';
import { reviewDelta } from '#core/annotation/edits';
import { withIds } from '#core/annotation/labels';
import { BRANCH, NODE, POD } from '#core/detection';
import { stemBox } from '#core/geometry/box';
import type { Point } from '#core/geometry/point';
import { DEFAULT_MODEL_OPTIONS } from '#core/model/model-options';
import { plantsIn } from '#core/photo-result';
import { resultBy } from '#core/photo-sources';
import { Random } from '#core/random';
import { annotationOfStems } from '#core/skeleton/propose-tree';
import { sha256 } from '../src/main/engine/files/sha256';
import { ingest } from '../src/main/engine/jobs/ingest';
import { storedPrediction } from '../src/main/engine/store/annotated-photo';
import { storeEdit } from '../src/main/engine/store/annotations';
import { addPhoto, photoDetail } from '../src/main/engine/store/photos';
import { showPrediction } from '../src/main/engine/store/predictions';
import { Context } from '../src/main/engine/use-cases/context';
import { predict } from '../src/main/engine/use-cases/predict';
import { PhotoFile } from '../src/main/engine/vision/photo-file';
import { drawnPhotos } from './drawn-photos';

const WIDTH = 6000;

function crowdOn(stems: Point[][], count: number): Annotation {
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
  return annotationOfStems(withIds([...plant, ...pods]), [{ stems }]);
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
  const context = Context.open({ folder, ifMissing: 'create' }, () => undefined, { onStatus: () => undefined });
  const { db, project } = context;
  project.change({ discCm: 5, discAsked: true });
  const named = (index: number) => ({ name: `${String(index).padStart(5, '0')}.jpg`, path: `${index}.jpg` });
  const ids: string[] = [];
  for (const [index, { file }] of (await drawnPhotos('test', real)).entries()) {
    const jpeg = await sharp(file).resize(WIDTH).jpeg({ quality: 92 }).toBuffer();
    ids.push(addPhoto(db, named(index), await ingest(folder, await PhotoFile.of(jpeg))).id);
  }
  await predict(context, DEFAULT_MODEL_OPTIONS).then(context.jobs.whenIdle);
  const { stems } = ids
    .map((id) => plantsIn(resultBy('model', photoDetail(db, id))).at(0))
    .find((plant) => plant && plant.stems.length > 3) ?? { stems: [] };
  const runId = photoDetail(db, ids[0]).runId ?? '';
  const predictions = ids.flatMap((id) => storedPrediction(db, runId, id) ?? []);
  db.transaction(() => {
    for (let index = real; index < total; index++) {
      const hash = sha256(String(index));
      const { id } = addPhoto(db, named(index), { hash, format: 'jpeg', width: WIDTH, height: 4000, isWritten: false });
      showPrediction(db, runId, id, { prediction: predictions[index % real], device: 'cpu' });
    }
    storeEdit(
      db,
      { photoId: ids[0], review: reviewDelta(null, { ...crowdOn(stems, shapes), accepted: false }) },
      'bench',
    );
  });
  db.close();
  return stems[0][stems[0].length - 3];
}
