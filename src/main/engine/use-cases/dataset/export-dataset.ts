import { resolve } from 'node:path';
import { group } from 'd3-array';
import pMap from 'p-map';
import { NOTHING } from '#core/annotation/annotation';
import { labelsOf } from '#core/annotation/labels';
import { augmentLabels, drawAugmentation, type Augmentation } from '#core/dataset/augment';
import { skeletonsChangedBy } from '#core/dataset/changed-skeletons';
import type { ExportRequest, ExportResult } from '#core/dataset/export-request';
import { BaseNames } from '#core/dataset/file-names';
import { LAYOUTS, pathOf, SPLIT_FOLDERS } from '#core/dataset/layout';
import { MANIFEST_FILE, type Manifest } from '#core/dataset/manifest';
import { SPLIT_NAMES, type SplitName, type SplitPlan } from '#core/dataset/split';
import type { Detection } from '#core/detection';
import { UPRIGHT_FORMATS, type NamedLabels } from '#core/formats/label-file';
import { note, type Tally } from '#core/formats/notes';
import { sum } from '#core/numbers';
import { outcomeOf, Problem } from '#core/problem';
import type { FileProblem } from '#core/project';
import { taskOf } from '#core/tasks/definitions';
import { version } from '../../../../../package.json';
import { writeExportFolder, type AddFile } from '../../files/export-folder';
import { naturally } from '../../files/find-files';
import { photoFile } from '../../files/project-layout';
import { Workers } from '../../jobs/workers';
import { annotatedPhoto } from '../../store/annotated-photo';
import type { Project } from '../../store/project';
import { datasetPhotos, type DatasetPhoto } from '../../store/splits';
import { exportedEnding, exportedPhoto } from '../../vision/export-photo';
import { workersFor } from '../../vision/inference/worker-count';
import type { Watcher } from '../context';
import { isAccepted, splitPhotos } from './split-photos';

/** A photo, or an augmented copy of it, and where it goes. */
interface Item {
  photo: DatasetPhoto;
  part: SplitName | null;
  baseName: string;
  /** From 1; the photo itself has 0. */
  copy: number;
}

const hasLabels = ({ status }: DatasetPhoto): boolean => status === 'accepted' || status === 'unreviewed';
const folderOf = (part: SplitName | null): string => (part ? SPLIT_FOLDERS[part] : '');

/** Photos are named before any copy, so that none loses its name to one. */
function itemsOf(placed: Pick<Item, 'photo' | 'part'>[], copies: number): Item[] {
  const baseNames = new BaseNames();
  return placed
    .sort((a, b) => naturally(a.photo.name, b.photo.name) || naturally(a.photo.hash, b.photo.hash))
    .map((item) => ({ ...item, baseName: baseNames.of(item.photo.name), copy: 0 }))
    .flatMap((item) => [
      item,
      ...Array.from({ length: item.part === 'train' ? copies : 0 }, (_, index) => ({
        ...item,
        baseName: baseNames.unused(`${item.baseName}_aug${index + 1}`),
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
    private readonly request: ExportRequest,
    private readonly plan: SplitPlan | null,
    private readonly add: AddFile,
  ) {
    this.layout = LAYOUTS[request.format];
    this.classNames = project.settings.classes.map(({ name }) => name);
  }

  private shapesOf({ photo: { id }, copy }: Item): Detection[] {
    const { review, prediction, task } = annotatedPhoto(this.project.db, id);
    const annotation = review ?? prediction ?? NOTHING;
    const shapes = labelsOf(annotation);
    for (const { label } of shapes) if (!this.classNames.includes(label)) this.classNames.push(label);
    if (copy === 0 && taskOf(task).kind === 'skeleton')
      note(this.notes, 'skeletonChanged', skeletonsChangedBy(this.request.format, annotation));
    return shapes;
  }

  private async addText(file: string, text: string): Promise<void> {
    this.files.push({ file, sha256: await this.add(file, text) });
  }

  private augmentationOf({ photo, copy }: Item, shapes: readonly Detection[]): Augmentation {
    const { format, operations } = this.request;
    const mayTilt = !UPRIGHT_FORMATS.includes(format) && shapes.some(({ angleDeg }) => angleDeg % 90 !== 0);
    const seed = parseInt(photo.hash.slice(0, 7), 16) + 1009 * (this.plan?.seed ?? 0) + copy;
    return drawAugmentation(photo, operations, mayTilt, seed);
  }

  /** A photo that cannot be read is named and left out. Failing to write ends the export. */
  private async addPhoto(item: Item) {
    const { photo, part, baseName, copy } = item;
    const own = this.shapesOf(item);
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
      name: baseName + exportedEnding(augmentation ? 'jpeg' : photo.format),
      size: { width, height },
      shapes: augmentation ? augmentLabels(own, photo, augmentation) : own,
    };
    const { layout } = this;
    if ('fileOfPhoto' in layout)
      await this.addText(
        layout.fileOfPhoto(folderOf(part), baseName),
        layout.write(labels, this.classNames, this.notes),
      );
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
    const parts = group(written, ({ entry }) => folderOf(entry.part));
    for (const [part, photos] of parts) {
      const labels = photos.map((each) => each.labels);
      if ('fileOfPart' in layout) await this.addText(layout.fileOfPart(part), layout.write(labels, classNames, notes));
    }
    for (const [file, text] of Object.entries(layout.besides?.(classNames, [...parts.keys()]) ?? {}))
      await this.addText(file, text);
    const photos = written.map(({ entry }) => entry);
    const files = this.files.sort((a, b) => (a.file < b.file ? -1 : 1));
    const { format } = this.request;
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

/** Writes the project's photos and labels into a folder, whole or not at all. The same project and request give the same bytes. */
export async function exportDataset(
  project: Project,
  request: ExportRequest,
  folder: string,
  watcher: Watcher,
): Promise<ExportResult> {
  const isWanted = request.unreviewed ? hasLabels : isAccepted;
  const all = datasetPhotos(project.db);
  if (request.copies > 0 && !request.split) throw new Problem('augmentNeedsSplit');
  if (!all.some(isWanted)) throw new Problem(all.some(hasLabels) ? 'nothingReviewed' : 'nothingLabelled');
  return writeExportFolder(folder, async (add) => {
    const split = request.split && (await splitPhotos(project, request.split, isWanted));
    const placed = split
      ? SPLIT_NAMES.flatMap((part) => split.parts[part].map((photo) => ({ photo, part })))
      : all.filter(isWanted).map((photo) => ({ photo, part: null }));
    const plan = split?.plan ?? null;
    const work = new Export(project, request, plan, add);
    const written = await work.write(itemsOf(placed, request.copies), watcher);
    const photos = written.filter(({ augmentation }) => !augmentation);
    const [train, test, validation] = SPLIT_NAMES.map((each) => photos.filter(({ part }) => part === each).length);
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
