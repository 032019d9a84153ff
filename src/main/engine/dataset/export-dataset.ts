import { resolve } from 'node:path';
import pMap from 'p-map';
import { version } from '../../../../package.json';
import { augmentLabels, drawAugmentation, type Augmentation } from '../../../core/dataset/augment';
import type { ExportOrder, ExportResult } from '../../../core/dataset/export-order';
import { Stems } from '../../../core/dataset/file-names';
import { LAYOUTS, PART_FOLDERS, pathOf } from '../../../core/dataset/layout';
import { MANIFEST_FILE, type Manifest } from '../../../core/dataset/manifest';
import { PARTS, type Part, type SplitPlan } from '../../../core/dataset/split';
import type { Detection } from '../../../core/detection';
import { UPRIGHT_FORMATS, type NamedLabels } from '../../../core/formats/label-file';
import type { Tally } from '../../../core/formats/notes';
import { groupBy, sum } from '../../../core/numbers';
import { outcomeOf, Problem } from '../../../core/problem';
import type { FileProblem } from '../../../core/project';
import { naturally } from '../photos/find-files';
import { photoFile } from '../store/layout';
import { photoDetail } from '../store/photos';
import type { Project } from '../store/project';
import { reviewOf } from '../store/reviews';
import { datasetPhotos, type DatasetPhoto } from '../store/splits';
import { Workers, workersFor } from '../workers';
import { writeExportFolder, type AddFile } from './export-folder';
import { exportedEnding, exportedPhoto } from './export-photo';
import { isAccepted, splitPhotos } from './split-photos';
import type { Watcher } from './watcher';

/** A photo, or an augmented copy of it, and where it goes. */
interface Item {
  photo: DatasetPhoto;
  part: Part | null;
  stem: string;
  /** From 1; the photo itself has 0. */
  copy: number;
}

const hasLabels = ({ status }: DatasetPhoto): boolean => status === 'accepted' || status === 'unreviewed';
const folderOf = (part: Part | null): string => (part ? PART_FOLDERS[part] : '');

/** Photos are named before any copy, so that none loses its name to one. */
function itemsOf(placed: Pick<Item, 'photo' | 'part'>[], copies: number): Item[] {
  const stems = new Stems();
  return placed
    .sort((a, b) => naturally(a.photo.name, b.photo.name) || naturally(a.photo.hash, b.photo.hash))
    .map((item) => ({ ...item, stem: stems.of(item.photo.name), copy: 0 }))
    .flatMap((item) => [
      item,
      ...Array.from({ length: item.part === 'train' ? copies : 0 }, (_, index) => ({
        ...item,
        stem: stems.unused(`${item.stem}_aug${index + 1}`),
        copy: index + 1,
      })),
    ]);
}

class Export {
  readonly notes: Tally = {};
  readonly problems: FileProblem[] = [];
  private readonly files: Manifest['files'] = [];
  /** The project's classes in its order, then any other that a label has. */
  private readonly classNames: string[];
  private readonly layout;
  private workers?: Workers;

  constructor(
    private readonly project: Project,
    private readonly order: ExportOrder,
    private readonly plan: SplitPlan | null,
    private readonly add: AddFile,
  ) {
    this.layout = LAYOUTS[order.format];
    this.classNames = project.settings.classes.map(({ name }) => name);
  }

  private shapesOf({ id }: DatasetPhoto): Detection[] {
    const { db } = this.project;
    const shapes = reviewOf(db, id)?.labels ?? photoDetail(db, id).prediction?.detections ?? [];
    for (const { label } of shapes) if (!this.classNames.includes(label)) this.classNames.push(label);
    return shapes;
  }

  private async addText(file: string, text: string): Promise<void> {
    this.files.push({ file, sha256: await this.add(file, text) });
  }

  private augmentationOf({ photo, copy }: Item, shapes: readonly Detection[]): Augmentation {
    const { format, operations } = this.order;
    const mayTilt = !UPRIGHT_FORMATS.includes(format) && shapes.some(({ angleDeg }) => angleDeg % 90 !== 0);
    const seed = parseInt(photo.hash.slice(0, 7), 16) + 1009 * (this.plan?.seed ?? 0) + copy;
    return drawAugmentation(photo, operations, mayTilt, seed);
  }

  /** A photo that cannot be read is named and left out. Failing to write ends the export. */
  private async addPhoto(item: Item) {
    const { photo, part, stem, copy } = item;
    const own = this.shapesOf(photo);
    const stored = photoFile(this.project.folder, photo);
    const augmentation = copy > 0 ? this.augmentationOf(item, own) : undefined;
    const picture = await outcomeOf(() =>
      augmentation && this.workers ? this.workers.run('augment', { stored, augmentation }) : exportedPhoto(stored),
    );
    if ('problem' in picture) {
      if (copy === 0) this.problems.push({ file: photo.name, problem: picture.problem });
      return [];
    }
    const { width, height } = augmentation?.crop ?? photo;
    const labels: NamedLabels = {
      name: stem + exportedEnding(augmentation ? 'jpeg' : photo.format),
      size: { width, height },
      shapes: augmentation ? augmentLabels(own, photo, augmentation) : own,
    };
    const { layout } = this;
    if ('fileOfPhoto' in layout)
      await this.addText(layout.fileOfPhoto(folderOf(part), stem), layout.write(labels, this.classNames, this.notes));
    const file = pathOf(layout.photos(folderOf(part)), labels.name);
    const entry = {
      file,
      sha256: await this.add(file, picture.value),
      part,
      source: { name: photo.name, sha256: photo.hash },
      plant: photo.plant,
      variety: photo.variety,
      reviewed: isAccepted(photo),
      shapes: labels.shapes.length,
      augmentation,
    };
    return [{ entry, labels }];
  }

  async write(items: readonly Item[], watcher: Watcher) {
    const workers = workersFor(items.length);
    if (items.some(({ copy }) => copy > 0)) this.workers = new Workers(workers);
    let done = 0;
    const failures: Error[] = [];
    // Those under way are seen to their end, so that nothing writes into a draft that is being removed.
    const addOne = async (item: Item) => {
      if (failures.length > 0 || watcher.stop?.aborted) return [];
      watcher.onProgress({ done: done++, total: items.length, secondsLeft: null });
      return this.addPhoto(item).catch((error: Error) => (failures.push(error), []));
    };
    const written = (await pMap(items, addOne, { concurrency: 2 * workers })).flat();
    await this.workers?.close();
    if (failures.length > 0) throw failures[0];
    if (watcher.stop?.aborted) throw new Problem('exportStopped');
    if (written.length === 0) throw new Problem(this.problems[0].problem.code, this.problems[0].problem.details);

    const { layout, classNames, notes } = this;
    const parts = groupBy(written, ({ entry }) => folderOf(entry.part));
    for (const [part, photos] of parts) {
      const labels = photos.map((each) => each.labels);
      if ('fileOfPart' in layout) await this.addText(layout.fileOfPart(part), layout.write(labels, classNames, notes));
    }
    for (const [file, text] of Object.entries(layout.besides?.(classNames, [...parts.keys()]) ?? {}))
      await this.addText(file, text);
    const photos = written.map(({ entry }) => entry);
    const files = this.files.sort((a, b) => (a.file < b.file ? -1 : 1));
    const { format } = this.order;
    const manifest = {
      generator: 'Internode',
      version,
      format,
      split: this.plan,
      classes: classNames,
      notes,
      photos,
      files,
    };
    await this.add(MANIFEST_FILE, JSON.stringify(manifest, null, 1));
    return photos;
  }
}

/** Writes the project's photos and labels into a folder, whole or not at all. The same project and order give the same bytes. */
export async function exportDataset(
  project: Project,
  order: ExportOrder,
  folder: string,
  watcher: Watcher,
): Promise<ExportResult> {
  const isWanted = order.unreviewed ? hasLabels : isAccepted;
  const all = datasetPhotos(project.db);
  if (order.copies > 0 && !order.split) throw new Problem('augmentNeedsSplit');
  if (!all.some(isWanted)) throw new Problem(all.some(hasLabels) ? 'nothingReviewed' : 'nothingLabelled');
  return writeExportFolder(folder, async (add) => {
    const split = order.split && (await splitPhotos(project, order.split, isWanted));
    const placed = split
      ? PARTS.flatMap((part) => split.parts[part].map((photo) => ({ photo, part })))
      : all.filter(isWanted).map((photo) => ({ photo, part: null }));
    const plan = split?.plan ?? null;
    const work = new Export(project, order, plan, add);
    const written = await work.write(itemsOf(placed, order.copies), watcher);
    const photos = written.filter(({ augmentation }) => !augmentation);
    const [train, test, validation] = PARTS.map((each) => photos.filter(({ part }) => part === each).length);
    return {
      folder: resolve(folder),
      plan,
      photos: photos.length,
      parts: plan && { train, test, validation },
      copies: written.length - photos.length,
      shapes: sum(photos.map(({ shapes }) => shapes)),
      unreviewed: all.filter((photo) => photo.status !== 'excluded' && !isWanted(photo)).length,
      notes: work.notes,
      problems: work.problems,
    };
  });
}
