import { basename, dirname, sep } from 'node:path';
import { group } from 'd3-array';
import pMap from 'p-map';
import sharp from 'sharp';
import { annotationOfLinks, hasLinks } from '#core/annotation/labels';
import { shapesNotIn, type LabelPreview } from '#core/dataset/label-import';
import { PhotoIndex } from '#core/dataset/pair-photos';
import type { Detection } from '#core/detection';
import {
  FORMAT_NAMES,
  SET_FORMATS,
  UPRIGHT_FORMATS,
  type FormatName,
  type PhotoLabels,
  type Surroundings,
} from '#core/formats/label-file';
import { addTally, note, type Tally } from '#core/formats/notes';
import { placeLabels, type OrientedSize } from '#core/formats/place';
import { needsClassList, readLabelFile, startsLikeLabels } from '#core/formats/read-labels';
import { groupsOf } from '#core/numbers';
import type { Size } from '#core/photo-result';
import { Problem, problemOf } from '#core/problem';
import type { FileProblem } from '#core/project';
import { naturally, type FoundFile, type FoundFiles, type LabelCandidate } from '../../files/find-files';
import { classListFor, readClassLists } from '../../files/labels/class-lists';
import { readLabelFileText } from '../../files/labels/label-text';
import { ownExportsIn } from '../../files/labels/own-exports';
import { photoPath, type StoredFile } from '../../files/project-layout';
import { storedFiles } from '../../store/photos';
import type { Project } from '../../store/project';

/** A photo that came with the labels, or one in the project. */
interface Pairable extends Partial<Size> {
  /** Where it was found, now or when it was imported. */
  path: string;
  /** Where it can be read. */
  file: string;
  /** If it is known to be in the project. */
  id?: string;
}

export interface LabelledPhoto {
  /** Names the labels in a message. */
  source: string;
  path: string;
  format: FormatName;
  photo: Pairable;
  closeness: number;
  /** In the pixels of the upright photo. */
  shapes: Detection[];
  notes: Tally;
  /** A model's work: every shape has a score. */
  isPrediction: boolean;
}

/** All the label files of an import, each photo's labels paired with it. Nothing is stored yet. */
export interface LabelSet {
  labelled: LabelledPhoto[];
  /** Those to import: all that were found, less an export's copies of what the project has. */
  photos: FoundFile[];
  /** In the order of the files' own class list, so that an export numbers them alike. */
  classNames: string[];
  copies: number;
  /** The paths of photos that our own export says no person had accepted. */
  unreviewed: ReadonlySet<string>;
  passedOver: string[];
  problems: FileProblem[];
}

const FILES_AT_ONCE = 4;

/** A project knows its photos' upright size, so theirs is read only for labels that may lie on the stored pixels. */
async function headerOf({ file, width, height }: Pairable, labels?: PhotoLabels): Promise<OrientedSize> {
  const { size, ignoresOrientation } = labels ?? {};
  if (width && height && !ignoresOrientation && (!size || (size.width === width && size.height === height)))
    return { width, height, orientation: 1 };
  const header = await sharp(file, { limitInputPixels: false, failOn: 'error' })
    .metadata()
    .catch(() => Promise.reject(new Problem('labelPhotoUnread')));
  return { ...header.autoOrient, orientation: header.orientation ?? 1 };
}

function projectPhotos({ db, folder }: Project): (Required<Pairable> & StoredFile)[] {
  return storedFiles(db)
    .filter(({ isDeleted }) => !isDeleted)
    .map((photo) => ({ ...photo, file: photoPath(folder, photo) }));
}

class LabelReader {
  readonly labelled: LabelledPhoto[] = [];
  readonly problems: FileProblem[] = [];
  readonly passedOver: string[] = [];
  readonly classLists = new Map<string, Promise<Surroundings | undefined>>();

  constructor(
    /** The photos that came along, then the project's. */
    private readonly indexes: PhotoIndex<Pairable>[],
    private readonly givenLists: string[],
  ) {}

  private classListOf(folder: string): Promise<Surroundings | undefined> {
    const list =
      this.classLists.get(folder) ?? classListFor(folder).then((near) => near ?? readClassLists(this.givenLists));
    this.classLists.set(folder, list);
    return list;
  }

  /** A file of one photo goes by its own name, as the name inside is often stale. A file of many goes by the names inside. */
  private pair(path: string, name?: string, wayIn: 'own' | 'stated' | 'statedOnly' = 'own') {
    for (const index of this.indexes) {
      const own = wayIn === 'statedOnly' ? [] : index.namedAs(path);
      const stated = name && (wayIn !== 'own' || own.length !== 1) ? index.namedIn(path, name) : [];
      const lists = wayIn === 'own' ? [own, stated] : [stated, own];
      const single = lists.find((list) => list.length === 1);
      if (single) return single[0];
      const several = lists.flat().map(({ photo }) => photo.path);
      if (several.length > 0) throw new Problem('labelPhotoAmbiguous', { first: several[0], second: several[1] });
    }
    throw new Problem('labelPhotoMissing');
  }

  async read({ path, name, isGiven }: LabelCandidate): Promise<void> {
    try {
      const text = await readLabelFileText(path);
      const isBlank = !/\S/.test(text);
      if (!isGiven && !isBlank && !startsLikeLabels(text)) return void this.passedOver.push(name);
      if (isBlank && !isGiven && !this.indexes.some((index) => index.namedAs(path).length > 0))
        return void this.passedOver.push(name);
      const size = isBlank || needsClassList(text) ? await headerOf(this.pair(path).photo) : undefined;
      const { format, photos } = readLabelFile(text, size && { ...(await this.classListOf(dirname(path))), size });
      const isSet = SET_FORMATS.includes(format);
      const add = async (labels: PhotoLabels): Promise<void> => {
        const source = isSet ? `${name}: ${labels.name ?? ''}` : name;
        try {
          const paired = this.pair(path, labels.name, isSet ? (photos.length > 1 ? 'statedOnly' : 'stated') : 'own');
          const placed = placeLabels(labels, size ?? (await headerOf(paired.photo, labels)));
          this.labelled.push({ source, path, format, ...paired, ...placed, isPrediction: false });
        } catch (error) {
          this.problems.push({ file: source, problem: problemOf(error) });
        }
      };
      await pMap(photos, add, { concurrency: FILES_AT_ONCE });
    } catch (error) {
      const problem = problemOf(error);
      if (problem.code === 'labelFormat' && !isGiven) this.passedOver.push(name);
      else this.problems.push({ file: name, problem });
    }
  }
}

/**
 * Cameras repeat their names. Where a folder's labels lie beside their photos, or in a folder named as the photos' is, a file
 * whose photo is gone from there must not go to a namesake elsewhere.
 */
function withoutStrays(labelled: readonly LabelledPhoto[], problems: FileProblem[]): LabelledPhoto[] {
  const isAtHome = ({ path, photo }: LabelledPhoto): boolean =>
    basename(dirname(path)) === basename(dirname(photo.path));
  const homes = new Set(labelled.filter(isAtHome).map(({ path }) => dirname(path)));
  return labelled.filter((entry) => {
    const folder = dirname(entry.path);
    if (SET_FORMATS.includes(entry.format) || !homes.has(folder) || isAtHome(entry)) return true;
    if (entry.photo.path.startsWith(folder + sep)) return true;
    problems.push({
      file: entry.source,
      problem: { code: 'labelPhotoElsewhere', details: { path: entry.photo.path } },
    });
    return false;
  });
}

/** A photo with no shapes is a prediction of nothing if all the shapes of its file, or of its folder, have scores. */
function markPredictions(labelled: readonly LabelledPhoto[]): void {
  const isScored = ({ shapes }: LabelledPhoto): boolean => shapes.every(({ score }) => score !== undefined);
  for (const lot of groupsOf(labelled, ({ path, format }) => (SET_FORMATS.includes(format) ? path : dirname(path)))) {
    const areAllScored = lot.every(isScored) && lot.some(({ shapes }) => shapes.length > 0);
    for (const each of lot) each.isPrediction = each.shapes.length > 0 ? isScored(each) : areAllScored;
  }
}

/** A photo takes one file of a person's and one of a model's. A format that holds turns goes first; any other is named, unless it says the same. */
function oneEach(labelled: readonly LabelledPhoto[], problems: FileProblem[]): LabelledPhoto[] {
  const rank = ({ closeness, format, shapes }: LabelledPhoto): number =>
    closeness - (UPRIGHT_FORMATS.includes(format) ? 200 : 0) - (shapes.length === 0 ? 1e6 : 0);
  return groupsOf(labelled, ({ photo, isPrediction }) => `${isPrediction} ${photo.file}`).map((rivals) => {
    const [best, ...others] = rivals.sort((a, b) => rank(b) - rank(a));
    for (const { source, shapes } of others) {
      if (shapesNotIn(best.shapes, shapes).length > 0)
        problems.push({ file: source, problem: { code: 'labelSecond', details: { name: best.source } } });
    }
    return best;
  });
}

export async function readLabelSet(found: FoundFiles, project: Project): Promise<LabelSet> {
  const inProject = found.labels.length > 0 ? projectPhotos(project) : [];
  const exported = await ownExportsIn(found, new Map(inProject.map(({ hash, id }) => [hash, id])));
  const along = found.photos.map(({ path }) => ({ path, file: path, id: exported.ids.get(path) }));
  const reader = new LabelReader([new PhotoIndex(along), new PhotoIndex(inProject)], found.classLists);
  const files = found.labels.filter(({ path }) => !exported.manifests.has(path));
  await pMap(files, (file) => reader.read(file), { concurrency: FILES_AT_ONCE });

  const read = withoutStrays(reader.labelled, reader.problems)
    .filter(({ photo }) => !exported.copies.has(photo.file))
    .sort((a, b) => naturally(a.source, b.source) || naturally(a.path, b.path));
  markPredictions(read);
  const labelled = oneEach(read, reader.problems);
  const used = new Set<string>();
  for (const { shapes } of labelled) for (const { label } of shapes) used.add(label);
  const lists = await Promise.allSettled(reader.classLists.values());
  const listed = lists.flatMap((list) => (list.status === 'fulfilled' && list.value?.classNames) || []);
  return {
    labelled,
    photos: found.photos.filter(({ path }) => !exported.copies.has(path) && !exported.ids.has(path)),
    classNames: [...new Set([...listed.filter((name) => used.has(name)), ...[...used].sort(naturally)])],
    copies: exported.copies.size,
    unreviewed: exported.unreviewed,
    passedOver: reader.passedOver.sort(naturally),
    problems: reader.problems.sort((a, b) => naturally(a.file, b.file)),
  };
}

export function previewOf({ labelled, photos, classNames, copies, problems }: LabelSet): LabelPreview {
  const notes: Tally = {};
  const classes = new Map(classNames.map((name) => [name, { name, shapes: 0, photos: 0 }]));
  for (const photo of labelled) {
    addTally(notes, photo.notes);
    if (hasLinks(photo.shapes) && !annotationOfLinks(photo.shapes)) note(notes, 'linksBroken');
    for (const [name, { length }] of group(photo.shapes, ({ label }) => label)) {
      const { shapes = 0, photos = 0 } = classes.get(name) ?? {};
      classes.set(name, { name, shapes: shapes + length, photos: photos + 1 });
    }
  }
  const formats = group(labelled, ({ format }) => format);
  const paired = new Set(labelled.map(({ photo }) => photo.file));
  return {
    formats: FORMAT_NAMES.flatMap((format) =>
      formats.has(format) ? [[format, formats.get(format)?.length ?? 0]] : [],
    ),
    classes: [...classes.values()],
    photos: {
      along: photos.length,
      labelled: paired.size,
      empty: labelled.filter(({ shapes, isPrediction }) => shapes.length === 0 && !isPrediction).length,
      scored: labelled.filter(({ shapes }) => shapes.some(({ score }) => score !== undefined)).length,
      unlabelled: photos.filter(({ path }) => !paired.has(path)).length,
      copies,
    },
    notes,
    problems,
  };
}
