import { join } from 'node:path';
import pMap from 'p-map';
import { POD, type Detection } from '#core/detection';
import { chordLength } from '#core/geometry/path';
import { placeBox } from '#core/geometry/placement';
import { scale } from '#core/geometry/point';
import { plantsIn, type SkeletonResult } from '#core/photo-result';
import { resultBy } from '#core/photo-sources';
import { taskOf } from '#core/tasks/definitions';
import { photoFile } from '../../files/project-layout';
import { writeWhole } from '../../files/write-whole';
import { annotatedPhoto } from '../../store/annotated-photo';
import { storedFile } from '../../store/photos';
import type { Project } from '../../store/project';
import { PhotoFile } from '../../vision/photo-file';
import { drawSamples, viewOf, type Sample } from './drawn-samples';

/** Half as long again as the detector sees a plant: more would only slow every step. */
const PLANT_LENGTH_PX = 800;
const AT_ONCE = 4;
/** For each photo, and at most. They keep the model from forgetting what the photos do not teach, such as pods. */
const DRAWN = { close: [15, 200], wide: [4, 60] };

/** A line for each plant. A photo with no pod labelled teaches nothing about pods. */
function plantLines({ plants, detections }: SkeletonResult, gain: number): Pick<Sample, 'view' | 'plants' | 'pods'>[] {
  const skeletons = plants.map(({ stems }) => stems.map((stem) => stem.map((node) => scale(node, gain))));
  const pods = detections
    .filter(({ label }) => label === POD)
    .map((pod) => placeBox({ origin: [0, 0], angleDeg: 0, gain }, pod));
  return skeletons.map((stems) => ({ view: viewOf(stems), plants: skeletons, pods: pods.length > 0 ? pods : null }));
}

const bare = ({ label, cx, cy, w, h, angleDeg }: Detection): Detection => ({ label, cx, cy, w, h, angleDeg });

/** Writes upright copies of the photos and `index.jsonl`, as the trainer reads them. Gives the photos that can teach. */
export async function writeTrainingSet(
  { db, folder, settings }: Project,
  photoIds: readonly string[],
  work: string,
  stop: AbortSignal,
): Promise<{ photoIds: string[]; shapes: number }> {
  const write = async (id: string, index: number): Promise<{ id: string; shapes: number; lines: object[] }[]> => {
    const truth = resultBy('reviewed', annotatedPhoto(db, id));
    if (!truth || (truth.kind === 'skeleton' && truth.plants.length === 0)) return [];
    const shortest = Math.min(...plantsIn(truth).map(({ stems }) => chordLength(stems[0])));
    const gain = truth.kind === 'skeleton' ? Math.min(1, PLANT_LENGTH_PX / shortest) : 1;
    const photo = await PhotoFile.stored(photoFile(folder, storedFile(db, id)));
    const [width, height] = [photo.width, photo.height].map((side) => Math.ceil(side * gain));
    const jpeg = await photo.decode((picture) =>
      picture.resize(width, height, { fit: 'fill' }).jpeg({ quality: 95, chromaSubsampling: '4:4:4' }).toBuffer(),
    );
    const file = `${index}.jpg`;
    await writeWhole(join(work, file), jpeg, { flush: false });
    const lines =
      truth.kind === 'skeleton' ? plantLines(truth, width / photo.width) : [{ boxes: truth.detections.map(bare) }];
    return [{ id, shapes: truth.detections.length, lines: lines.map((line) => ({ file, source: 'real', ...line })) }];
  };
  const written = (await pMap(photoIds, write, { concurrency: AT_ONCE, signal: stop })).flat();
  const index = written.flatMap(({ lines }) => lines);
  for (const source of taskOf(settings.task).kind === 'skeleton' ? (['close', 'wide'] as const) : []) {
    const [each, most] = DRAWN[source];
    index.push(...(await drawSamples(work, source, Math.min(most, each * written.length), stop)));
  }
  await writeWhole(join(work, 'index.jsonl'), index.map((line) => JSON.stringify(line)).join('\n'));
  return { photoIds: written.map(({ id }) => id), shapes: written.reduce((total, { shapes }) => total + shapes, 0) };
}
