import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { shapesNotIn, withClasses, type ImportChoices, type ImportResult } from '../../../core/dataset/label-import';
import { choicesOfAnalysis } from '../../../core/dataset/labelled-skeleton';
import { NODE, type Detection } from '../../../core/detection';
import type { Analysis } from '../../../core/findings';
import { knownName } from '../../../core/formats/shapes';
import { outcomeOf, Problem, problemOf } from '../../../core/problem';
import { settingsSchema } from '../../../core/project';
import { sheetEdit } from '../../../core/review/edits';
import { NO_CHOICES, type Label, type Review } from '../../../core/review/review';
import { isTaskClass, taskOf } from '../../../core/tasks';
import type { Watcher } from '../dataset/watcher';
import { sha256 } from '../sha256';
import { photoFile } from '../store/layout';
import { photoRow, refreshSummary, storedFile } from '../store/photos';
import { showPrediction } from '../store/predictions';
import type { Project } from '../store/project';
import { importedRun, reviewOf, storeEdit } from '../store/reviews';
import { Workers, workersFor } from '../workers';
import type { LabelledPhoto, LabelSet } from './read-label-set';

/** Photos to a transaction. The engine answers other calls between two. */
const LOT = 100;

/** One photo's ids differ only in their last digits, so they lie together in the index, which speeds a large import. */
function withIds(shapes: readonly Detection[]): Label[] {
  const start = randomUUID().slice(0, -5);
  return shapes.map((shape, index) => ({ ...shape, id: start + index.toString(16).padStart(5, '0') }));
}

class LabelStore {
  readonly result: ImportResult = {
    photos: { accepted: 0, edited: 0, predicted: 0, same: 0, kept: 0, replaced: 0 },
    shapes: 0,
    leftOut: 0,
    newClasses: [],
    problems: [],
  };
  /** Two files may label one photo, if it was found twice. The second must not replace the first. */
  private readonly taken = new Set<string>();
  private readonly task;
  private workers?: Workers;
  private runId?: string;

  constructor(
    private readonly project: Project,
    private readonly set: LabelSet,
    private readonly names: Map<string, string | null>,
    private readonly ifLabelled: ImportChoices['ifLabelled'],
    /** When the photos' import began. */
    private readonly since: string,
  ) {
    this.task = project.settings.task;
  }

  /** A path that was imported earlier may hold another photo now, so only its content tells. */
  private async idOf({ photo: { id, path } }: LabelledPhoto): Promise<string> {
    const { db } = this.project;
    const found =
      id ??
      db.one<{ id: string }>('SELECT id FROM photos WHERE source_path = ? AND imported_at >= ?', path, this.since)
        ?.id ??
      db.one<{ id: string }>('SELECT id FROM photos WHERE hash = ?', sha256(await readFile(path)))?.id;
    if (!found) throw new Problem('labelPhotoUnread');
    return found;
  }

  /** The disc and the skeleton, as `measure --labels` finds them. Labels with no nodes need no look at the photo. */
  private async analyse(photoId: string, labels: Detection[]): Promise<Analysis | undefined> {
    if (!taskOf(this.task).hasSkeleton || !labels.some(({ label }) => label === NODE)) return undefined;
    const { db, folder } = this.project;
    this.workers ??= new Workers(workersFor(this.set.labelled.length));
    const file = photoFile(folder, storedFile(db, photoId));
    return this.workers.run('analyseLabels', { file, labels }).catch((error: unknown) => {
      // The photo is flagged for that once its labels are stored.
      if (problemOf(error).code === 'tooManyShapes') return undefined;
      throw error;
    });
  }

  private async predicted(photoId: string, detections: Detection[]): Promise<() => void> {
    const { db } = this.project;
    const { width, height } = photoRow(db, photoId);
    const bare: Analysis = { width, height, disc: 'none', flags: [], plants: [], detections };
    const analysis = (await this.analyse(photoId, detections)) ?? bare;
    return () => {
      const scored = (): Detection[][] => this.set.labelled.flatMap((each) => (each.isPrediction ? [each.shapes] : []));
      this.runId ??= importedRun(db, sha256(JSON.stringify([[...this.names], scored()])));
      showPrediction(db, this.runId, photoId, { analysis, device: 'cpu' });
      this.result.photos.predicted++;
      this.result.shapes += detections.length;
    };
  }

  private keep({ source }: LabelledPhoto): void {
    this.result.photos.kept++;
    this.result.problems.push({ file: source, problem: { code: 'labelsKept', details: {} } });
  }

  private async reviewed(entry: LabelledPhoto, photoId: string, shapes: Detection[]): Promise<() => void> {
    const { db } = this.project;
    const { photos } = this.result;
    const before = reviewOf(db, photoId);
    const isAdding = before !== null && this.ifLabelled === 'add';
    const fresh = before ? shapesNotIn(before.labels, shapes) : shapes;
    if (before && fresh.length === 0 && (isAdding || before.labels.length === shapes.length))
      return () => void photos.same++;
    if (before && !isAdding && (this.ifLabelled === 'keep' || this.taken.has(photoId))) return () => this.keep(entry);
    this.taken.add(photoId);

    const added = withIds(isAdding ? fresh : shapes);
    const labels = isAdding ? [...before.labels, ...added] : added;
    const analysis =
      isAdding && before.choices.growthDeg !== undefined ? undefined : await this.analyse(photoId, labels);
    const chosen = isAdding ? before.choices : NO_CHOICES;
    const choices = analysis ? choicesOfAnalysis(analysis, labels, chosen) : chosen;
    const accepted = (!isAdding || before.accepted) && added.every(({ score }) => score === undefined);
    const isAsBefore = (now: Review | null): boolean => now?.reviewedAt === before?.reviewedAt;
    return () => {
      // A person may have been at this photo while it was analysed.
      if (!isAsBefore(reviewOf(db, photoId))) return this.keep(entry);
      storeEdit(db, { photoId, sheet: sheetEdit(before, { labels, choices, accepted }) }, entry.source);
      refreshSummary(db, photoId);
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
  const known = settings.classes.map(({ name }) => name);
  const chosen = new Map(choices.classes);
  const names = new Map(
    set.classNames.map((name) => [name, chosen.has(name) ? (chosen.get(name) ?? null) : knownName(name, known)]),
  );
  const wanted = [...new Set(names.values())].filter((name) => name !== null);
  // A custom task's first class only stands in until there are real ones.
  const { boxClass } = taskOf(settings.task);
  const isStandIn = known.join() === boxClass && !isTaskClass(settings.task, boxClass) && wanted.length > 0;
  const isUnused = isStandIn && !db.one('SELECT 1 FROM labels WHERE label = ? LIMIT 1', boxClass);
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
  return { ...store.result, newClasses };
}
