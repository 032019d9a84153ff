import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { NOTHING, type Annotation, type Label } from '#core/annotation/annotation';
import { annotationOfLinks, hasLinks, labelOfNode, labelsOf, linksOf, withIds } from '#core/annotation/labels';
import { withShapes } from '#core/annotation/operations';
import { plantsOf } from '#core/annotation/stems';
import { shapesNotIn, withClasses, type ImportChoices, type ImportResult } from '#core/dataset/label-import';
import { isNode, NODE, withoutLinks, type Detection } from '#core/detection';
import { knownName } from '#core/formats/shapes';
import { NO_MARKS, type ScaleMarks } from '#core/scale/marks';
import { predictionOf } from '#core/photo-sources';
import { outcomeOf, Problem } from '#core/problem';
import { settingsSchema } from '#core/project';
import { withBoxes } from '#core/skeleton/propose-tree';
import { isTaskClass, taskOf } from '#core/tasks/definitions';
import { photoFile } from '../../files/project-layout';
import { sha256 } from '../../files/sha256';
import { Workers } from '../../jobs/workers';
import { annotatedPhoto, reviewOf } from '../../store/annotated-photo';
import { photosWithClass, replaceReview, storeImportedMarks } from '../../store/annotations';
import { now } from '../../store/database';
import { photoFrom, photoWithHash, storedFile } from '../../store/photos';
import { runFor, showPrediction } from '../../store/predictions';
import type { Project } from '../../store/project';
import { workersFor } from '../../vision/inference/worker-count';
import type { Watcher } from '../context';
import type { LabelledPhoto, LabelSet } from './read-label-set';

/** Photos to a transaction. The engine answers other calls between two. */
const LOT = 100;

interface Annotated {
  annotation: Annotation;
  marks?: ScaleMarks;
}

const storedShapes = ({ nodes, boxes }: Annotation): Label[] => [...nodes.map(labelOfNode), ...boxes];

/** Whether shapes that an annotation has are all that it has, derived boxes aside, and are not linked otherwise. */
function saysTheSame(annotation: Annotation, shapes: readonly Detection[]): boolean {
  const linked = hasLinks(shapes) && annotationOfLinks(shapes);
  return (
    shapesNotIn(shapes, storedShapes(annotation)).length === 0 &&
    (!linked || linksOf(linked).join() === linksOf(annotation).join())
  );
}

class LabelStore {
  readonly result: Omit<ImportResult, 'classes'> = {
    photos: { accepted: 0, edited: 0, predicted: 0, same: 0, kept: 0, replaced: 0 },
    shapes: 0,
    leftOut: 0,
    newClasses: [],
    problems: [],
  };
  /** Two files may label one photo, if it was found twice. The second must not replace the first. */
  private readonly taken = new Set<string>();
  private workers?: Workers;
  private runId?: string;

  constructor(
    private readonly project: Project,
    private readonly set: LabelSet,
    private readonly names: Map<string, string | null>,
    private readonly ifLabelled: ImportChoices['ifLabelled'],
    /** When the photos' import began. */
    private readonly since: string,
  ) {}

  /** A path that was imported earlier may hold another photo now, so only its content tells. */
  private async idOf({ photo: { id, path } }: LabelledPhoto): Promise<string> {
    const { db } = this.project;
    const found = id ?? photoFrom(db, path, this.since) ?? photoWithHash(db, sha256(await readFile(path)))?.id;
    if (!found) throw new Problem('labelPhotoUnread');
    return found;
  }

  /** Shapes with no nodes need no search, and no look at the photo. */
  private async annotate(photoId: string, shapes: Detection[], needsMarks: boolean): Promise<Annotated> {
    const { db, folder } = this.project;
    const photo = storedFile(db, photoId);
    const { kind, annotate } = taskOf(photo.task);
    if (kind === 'count' || !shapes.some(isNode)) return { annotation: annotate(shapes) };
    this.workers ??= new Workers(workersFor(this.set.labelled.length));
    return this.workers.run('annotate', { file: photoFile(folder, photo), task: photo.task, shapes, needsMarks });
  }

  private async predicted(photoId: string, shapes: Detection[]): Promise<() => void> {
    const { db } = this.project;
    const { annotation, marks = NO_MARKS } = await this.annotate(photoId, shapes, true);
    const photo = storedFile(db, photoId);
    const prediction = predictionOf(photo.task, annotation, { ...photo, marks, countsPods: false });
    return () => {
      const scored = (): Detection[][] => this.set.labelled.flatMap((each) => (each.isPrediction ? [each.shapes] : []));
      this.runId ??= runFor(
        db,
        { name: 'imported labels', hash: sha256(JSON.stringify([[...this.names], scored()])) },
        {},
      );
      showPrediction(db, this.runId, photoId, { prediction, device: 'cpu' });
      this.result.photos.predicted++;
      this.result.shapes += shapes.length;
    };
  }

  /** Replacing leaves alone every class that the import does not bring. One that brings none says "nothing here". */
  private sparedOf({ nodes, boxes }: Annotation): Annotation {
    const brought = new Set(this.names.values());
    if (brought.size === 0) return NOTHING;
    return { nodes: brought.has(NODE) ? [] : nodes, boxes: boxes.filter(({ label }) => !brought.has(label)) };
  }

  /** Skeletons that are there stay as they are, and further shapes join them as a person's would. */
  private async added(
    photoId: string,
    before: Annotation,
    shapes: Detection[],
    needsMarks: boolean,
  ): Promise<Annotated> {
    if (plantsOf(before.nodes).length > 0)
      return { annotation: withShapes(before, withIds(shapes, `${randomUUID()}:`)) };
    return this.annotate(photoId, [...labelsOf(before).map(withoutLinks), ...shapes], needsMarks);
  }

  private async replaced(
    photoId: string,
    spared: Annotation,
    shapes: Detection[],
    needsMarks: boolean,
  ): Promise<Annotated> {
    if (spared.nodes.length > 0) return { annotation: withBoxes(spared, withIds(shapes, `${randomUUID()}:`)) };
    if (!hasLinks(shapes)) return this.annotate(photoId, [...spared.boxes.map(withoutLinks), ...shapes], needsMarks);
    const { annotation, marks } = await this.annotate(photoId, shapes, needsMarks);
    return { annotation: withBoxes(annotation, withIds(spared.boxes, `${randomUUID()}:`)), marks };
  }

  private keep({ source }: LabelledPhoto): void {
    this.result.photos.kept++;
    this.result.problems.push({ file: source, problem: { code: 'labelsKept', details: {} } });
  }

  private async reviewed(entry: LabelledPhoto, photoId: string, shapes: Detection[]): Promise<() => void> {
    const { db } = this.project;
    const { photos } = this.result;
    const { review: before, prediction } = annotatedPhoto(db, photoId);
    const isAdding = before !== null && this.ifLabelled === 'add';
    const isUnreviewed = this.set.unreviewed.has(entry.photo.path);
    const known = before ?? (isUnreviewed ? prediction : null);
    const fresh = known ? shapesNotIn(labelsOf(known), shapes) : shapes;
    const spared = this.sparedOf(before ?? NOTHING);
    if (known && fresh.length === 0 && (isAdding || saysTheSame(known, [...shapes, ...storedShapes(spared)])))
      return () => void photos.same++;
    if (before && !isAdding && (this.ifLabelled === 'keep' || this.taken.has(photoId))) return () => this.keep(entry);
    this.taken.add(photoId);

    const added = isAdding ? fresh : shapes;
    const { annotation, marks } = isAdding
      ? await this.added(photoId, before, fresh, !prediction)
      : await this.replaced(photoId, spared, shapes, !prediction);
    const isSure = !isUnreviewed && added.every(({ score }) => score === undefined);
    const accepted = isSure && (!before || before.accepted || (!isAdding && storedShapes(spared).length === 0));
    return () => {
      // A person may have been at this photo while it was analysed.
      if (reviewOf(db, photoId)?.reviewedAt !== before?.reviewedAt) return this.keep(entry);
      if (marks) storeImportedMarks(db, photoId, marks);
      replaceReview(db, photoId, { ...annotation, accepted, reviewer: entry.source, reviewedAt: now() });
      photos[accepted ? 'accepted' : 'edited']++;
      if (before && !isAdding) photos.replaced++;
      this.result.shapes += added.length;
    };
  }

  /** Gives what is left to do inside a transaction. */
  private async prepare(entry: LabelledPhoto, photoId: string): Promise<() => void> {
    const shapes = entry.shapes.flatMap((shape) => {
      const label = this.names.get(shape.label);
      return label ? { ...shape, label } : [];
    });
    this.result.leftOut += entry.shapes.length - shapes.length;
    return entry.isPrediction ? this.predicted(photoId, shapes) : this.reviewed(entry, photoId, shapes);
  }

  private async attempt<T>(entry: LabelledPhoto, work: () => Promise<T>): Promise<T[]> {
    const outcome = await outcomeOf(work);
    if ('value' in outcome) return [outcome.value];
    this.result.problems.push({ file: entry.source, problem: outcome.problem });
    return [];
  }

  private async storeLot(entries: readonly LabelledPhoto[]): Promise<void> {
    const lot = new Map<string, LabelledPhoto>();
    const again: LabelledPhoto[] = [];
    for (const entry of entries) {
      for (const id of await this.attempt(entry, () => this.idOf(entry))) {
        if (lot.has(id)) again.push(entry);
        else lot.set(id, entry);
      }
    }
    const writes = await Promise.all([...lot].map(([id, entry]) => this.attempt(entry, () => this.prepare(entry, id))));
    this.project.db.transaction(() => writes.flat().forEach((write) => write()));
    if (again.length > 0) await this.storeLot(again);
  }

  async storeAll(watcher: Watcher): Promise<void> {
    const { labelled } = this.set;
    try {
      for (let done = 0; done < labelled.length && !watcher.stop?.aborted; done += LOT) {
        watcher.onProgress({ done, total: labelled.length, secondsLeft: null });
        await this.storeLot(labelled.slice(done, done + LOT));
        await setImmediate();
      }
    } finally {
      await this.workers?.close();
    }
  }
}

/** Each class's name in the project, and the project's classes with the new ones. Throws if those are too many. */
export function planClasses({ db, settings }: Project, set: LabelSet, choices: ImportChoices) {
  const unknown = choices.classes.find(([name]) => !set.classNames.includes(name));
  if (unknown) throw new Problem('classUnknown', { name: unknown[0], names: set.classNames.join(', ') });
  const known = settings.classes.map(({ name }) => name);
  const chosen = new Map(choices.classes);
  const names = new Map(
    set.classNames.map((name) => [name, chosen.has(name) ? (chosen.get(name) ?? null) : knownName(name, known)]),
  );
  const wanted = [...new Set(names.values())].filter((name) => name !== null);
  // A custom task's first class only stands in until there are real ones.
  const { boxClass } = taskOf(settings.task);
  const isStandIn = known.join() === boxClass && !isTaskClass(settings.task, boxClass) && wanted.length > 0;
  const isUnused = isStandIn && photosWithClass(db, boxClass).length === 0;
  const classes = withClasses(isUnused ? [] : settings.classes, wanted);
  if (!settingsSchema.shape.classes.safeParse(classes).success)
    throw new Problem('tooManyClasses', { count: classes.length });
  return { names, classes, newClasses: wanted.filter((name) => !known.includes(name)) };
}

/** Stores a set's labels, once its photos are in. Each photo's labels go in whole or not at all. */
export async function storeLabels(
  project: Project,
  set: LabelSet,
  choices: ImportChoices,
  since: string,
  watcher: Watcher,
): Promise<ImportResult> {
  const { names, classes, newClasses } = planClasses(project, set, choices);
  if (newClasses.length > 0) project.change({ classes });
  const store = new LabelStore(project, set, names, choices.ifLabelled, since);
  await store.storeAll(watcher);
  return { ...store.result, newClasses, classes: [...names.values()].filter((name) => name !== null) };
}
