import { rm } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { leastBy, mean, round, thinned } from '#core/numbers';
import type { Prediction } from '#core/photo-result';
import { outcomeOf, Problem } from '#core/problem';
import { NO_MARKS } from '#core/scale/marks';
import { scoreOf } from '#core/scoring/match-boxes';
import { taskOf } from '#core/tasks/definitions';
import { SIGNALS, TEACHING_IOU, TEACHING_PHOTOS, type Draft } from '#core/teach/teaching';
import { t } from '#core/translate';
import { photoFile } from '../files/project-layout';
import { sha256 } from '../files/sha256';
import { writeWhole } from '../files/write-whole';
import { hasModel, modelInUse } from '../jobs/model-in-use';
import { Workers } from '../jobs/workers';
import { reviewOf } from '../store/annotated-photo';
import { storeComparison, storeModel } from '../store/models';
import { storedFile } from '../store/photos';
import type { Project } from '../store/project';
import { acceptedPhotos, untouchedPhotos } from '../store/teaching';
import { plantsTrainedOn } from '../store/trained-plants';
import type { Taught, TeachingPhoto } from '../vision/teach/teach-model';
import { scoreModel } from './models/compare-models';
import { keepModelFile, unusedName } from './models/project-models';

/** So many unreviewed photos are tried, to propose one. */
const CANDIDATES = 12;
const PROGRESS_MS = 250;
const MOST_THREADS = 4;

export interface TaughtDraft extends Draft {
  bytes: Buffer;
  hash: string;
  classes: string[];
  photoIds: string[];
  steps: number;
  minutes: number;
  /** For the unreviewed photos that it was tried on. */
  predictions: Map<string, Prediction>;
}

type Lesson = TeachingPhoto & { id: string };

function lessonsOf({ db, folder, settings: { task } }: Project): Lesson[] {
  if (taskOf(task).kind !== 'count') throw new Problem('teachSkeleton');
  const accepted = acceptedPhotos(db, task).slice(-TEACHING_PHOTOS.most);
  if (accepted.length < TEACHING_PHOTOS.fewest)
    throw new Problem('teachTooFew', { fewest: TEACHING_PHOTOS.fewest, found: accepted.length });
  const lessons = accepted.map(({ id, plantId }) => {
    const photo = storedFile(db, id);
    const boxes = (reviewOf(db, id)?.boxes ?? []).filter(({ w, h }) => Math.min(w, h) >= 1);
    return { id, file: photoFile(folder, photo), width: photo.width, height: photo.height, boxes, group: plantId };
  });
  if (lessons.every(({ boxes }) => boxes.length === 0)) throw new Problem('teachNoBoxes');
  return lessons;
}

/** Beside the model in use, unless that has learned from these photos. */
async function compare(
  project: Project,
  lessons: Lesson[],
  { leftOut, thresholds }: Taught,
  stop: AbortSignal,
): Promise<Draft['comparison']> {
  const { resultOf, annotate, score } = taskOf(project.settings.task);
  const attempts = [...leftOut].map(([index, boxes]) => {
    const facts = { ...lessons[index], marks: NO_MARKS, countsPods: false };
    return { found: resultOf(annotate(boxes), facts), truth: resultOf(annotate(facts.boxes), facts) };
  });
  const scored = [...leftOut.keys()].map((index) => lessons[index]);
  const inUse = hasModel(project) ? await modelInUse(project) : undefined;
  const seen = plantsTrainedOn(project.db, inUse?.hash ?? '');
  const old = inUse && !scored.some(({ group }) => seen.has(group)) ? inUse : undefined;
  const ids = scored.map(({ id }) => id);
  return {
    photos: scored.length,
    isLeftOut: true,
    old: old
      ? { name: old.name, figures: await scoreModel(project, old, ids, stop, { leastIou: TEACHING_IOU }) }
      : null,
    figures: score(attempts, thresholds, TEACHING_IOU),
  };
}

/** An unfamiliar photo has the most to teach, and then one with low scores. */
const sureness = ({ flags, boxes }: Prediction): number =>
  (boxes.length > 0 ? mean(boxes.map(scoreOf)) : 0.5) - Number(flags.includes('unfamiliar') && !flags.includes('blur'));

/** Fits a model to the accepted photos, and stores nothing. It is tried on the `upcoming` photos, and on some others. */
export async function teach(
  project: Project,
  upcoming: () => readonly string[],
  onDone: (share: number) => void,
  stop: AbortSignal,
): Promise<TaughtDraft> {
  const {
    db,
    folder,
    settings: { task },
  } = project;
  const [lessons, began] = [lessonsOf(project), performance.now()];
  const signals = new Int32Array(new SharedArrayBuffer(8));
  const timer = setInterval(() => {
    Atomics.store(signals, SIGNALS.stop, Number(stop.aborted));
    onDone(Atomics.load(signals, SIGNALS.done) / 1000);
  }, PROGRESS_MS);
  const workers = new Workers(1);
  try {
    const threads = Math.min(MOST_THREADS, availableParallelism());
    const taught = await workers.run('teach', { task, photos: lessons, threads, signals });
    const [bytes, minutes] = [Buffer.from(taught.bytes), round((performance.now() - began) / 60_000, 1)];
    const comparison = await compare(project, lessons, taught, stop);

    const model = join(folder, 'cache', `taught-${process.pid}.onnx`);
    await writeWhole(model, bytes, { flush: false });
    const untouched = untouchedPhotos(db, task);
    const predictions = new Map<string, Prediction>();
    for (const id of new Set([
      ...upcoming().filter((each) => untouched.includes(each)),
      ...thinned(untouched, CANDIDATES),
    ])) {
      stop.throwIfAborted();
      const found = await outcomeOf(() =>
        workers.analyse({ ...photoFile(folder, storedFile(db, id)), task, model, skeleton: 'default' }),
      );
      if ('value' in found) predictions.set(id, found.value);
    }
    await rm(model, { force: true });
    const next =
      predictions.size > 0 ? storedFile(db, leastBy([...predictions], ([, each]) => sureness(each))[0]) : null;
    return {
      bytes,
      hash: sha256(bytes),
      classes: Object.keys(taught.thresholds),
      photoIds: lessons.map(({ id }) => id),
      photos: lessons.length,
      steps: taught.steps,
      minutes,
      comparison,
      predictions,
      next: next && { id: next.id, name: next.name },
    };
  } finally {
    clearInterval(timer);
    await workers.close();
  }
}

/** Makes it one of the project's models. Only adopting it puts it in use. */
export async function keepDraft(
  project: Project,
  { bytes, classes, photoIds, steps, minutes, comparison }: TaughtDraft,
): Promise<string> {
  const hash = await keepModelFile(project, bytes);
  const name = unusedName(project, (number) => t('teach.name', { number }));
  const training = { minutes, steps, device: 'cpu', from: null, isTaught: true };
  storeModel(project, { hash, name, classes, training }, { parentHash: null, photoIds });
  storeComparison(project.db, hash, comparison);
  return hash;
}
