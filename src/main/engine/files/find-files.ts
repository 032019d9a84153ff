import { open, readdir, realpath, stat } from 'node:fs/promises';
import { basename, extname, join, relative, resolve, sep } from 'node:path';
import { outcomeOf, Problem, problemOf } from '#core/problem';
import type { FileProblem } from '#core/project';
import { isClassList } from './labels/class-lists';
import { PROJECT_FILE } from './project-layout';
import { textOf } from './text-of';

export interface FoundFile {
  path: string;
  /** Its path below the folder that was given, with forward slashes. */
  name: string;
}

/** Only reading it tells whether it holds labels. If it does not, that is a problem only if it was named itself. */
export interface LabelCandidate extends FoundFile {
  isGiven: boolean;
}

export interface FoundFiles {
  photos: FoundFile[];
  /** Plans and measurement sheets, label files and class lists, if they were asked for. */
  sheets: FoundFile[];
  labels: LabelCandidate[];
  classLists: string[];
  /** Files in the folders that do not claim to be photos. */
  passedOver: string[];
  problems: FileProblem[];
}

/** Pictures that we cannot read are here too, so that they are named and not passed over in silence. */
export const PICTURE = /\.(jpe?g|jpe|jfif|png|tiff?|webp|hei[cf]|avif|bmp|gif)$/i;
/** Most camera raw files are TIFFs inside, and would decode as their small preview. */
const CAMERA_RAW = /\.(cr[23]|nef|arw|dng|orf|raf|rw2|pef)$/i;
const SHEET = /\.(csv|tsv|xlsx)$/i;
const LABELS = /\.(xml|json|txt)$/i;
const SNIFFED_BYTES = 4096;
export const SYSTEM_LITTER =
  /^(\.|~\$|thumbs\.db$|desktop\.ini$|__MACOSX$|\$RECYCLE\.BIN$|System Volume Information$)/i;

/** Of our own overlays, which may be saved among the photos and must not be measured next time. */
export const OVERLAY_ENDING = '.overlay.jpg';

export const baseName = (path: string): string => basename(path, extname(path));
export const naturally = new Intl.Collator('en', { numeric: true }).compare;

async function looksLikePhoto(path: string): Promise<boolean> {
  const { default: sharp } = await import('sharp');
  const header = await outcomeOf(() => sharp(path).metadata());
  return 'value' in header && header.value.format !== 'svg';
}

/** A `.txt` that was named itself may be a sheet, and a label file may have any ending. */
async function mayHoldLabels(path: string, isGiven: boolean): Promise<boolean> {
  const isText = /\.txt$/i.test(path);
  if (LABELS.test(path) && !(isGiven && isText)) return true;
  if (PICTURE.test(path) || CAMERA_RAW.test(path)) return false;
  const file = await open(path);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(SNIFFED_BYTES)).finally(() => file.close());
  const start = await textOf(buffer.subarray(0, bytesRead));
  const { startsLikeLabels } = await import('#core/formats/read-labels');
  return (isText && start.trim() === '') || startsLikeLabels(start);
}

/** The photos among some files and folders, each once, in natural order. A file that is named itself is always tried. */
export async function findFiles(inputs: readonly string[], takesAll = false): Promise<FoundFiles> {
  const found: FoundFiles = { photos: [], sheets: [], labels: [], classLists: [], passedOver: [], problems: [] };
  const seen = new Set<string>();

  async function visit(path: string, root: string, siblings: readonly string[]): Promise<void> {
    const isGiven = path === root;
    const name = isGiven ? basename(path) : relative(root, path).replaceAll(sep, '/');
    try {
      const [real, facts] = await Promise.all([realpath(path), stat(path)]);
      if (seen.has(real)) return;
      seen.add(real);
      if (facts.isDirectory()) {
        const entries = (await readdir(path)).filter((entry) => !SYSTEM_LITTER.test(entry)).sort(naturally);
        // A project inside the folder holds copies and previews of the same photos.
        if (entries.includes(PROJECT_FILE)) {
          if (isGiven) throw new Problem('isProject');
        } else for (const entry of entries) await visit(join(path, entry), root, entries);
      } else if (!facts.isFile()) {
        throw new Problem('notAPhoto');
      } else if (takesAll && isClassList(path)) {
        found.classLists.push(path);
      } else if (takesAll && !SHEET.test(path) && (await mayHoldLabels(path, isGiven))) {
        found.labels.push({ path, name, isGiven });
      } else if (takesAll && (SHEET.test(path) || (isGiven && /\.(txt|xls)$/i.test(path)))) {
        found.sheets.push({ path, name });
      } else if (!isGiven && path.endsWith(OVERLAY_ENDING)) {
        found.passedOver.push(name);
      } else if (CAMERA_RAW.test(path)) {
        if (!siblings.some((entry) => PICTURE.test(entry) && baseName(entry) === baseName(path)))
          throw new Problem('photoFormat', { format: 'RAW' });
        found.passedOver.push(name);
      } else if (isGiven || PICTURE.test(path) || (!LABELS.test(path) && (await looksLikePhoto(path))))
        found.photos.push({ path, name });
      else found.passedOver.push(name);
    } catch (error) {
      found.problems.push({ file: path, problem: problemOf(error) });
    }
  }

  for (const input of inputs) await visit(resolve(input), resolve(input), []);
  return { ...found, photos: toldApart(found.photos) };
}

/** Photos that would share a name take as many of their folders into it as tell them apart. */
function toldApart(photos: FoundFile[]): FoundFile[] {
  const counts = new Map<string, number>();
  for (const { name } of photos) counts.set(name, (counts.get(name) ?? 0) + 1);
  if (counts.size === photos.length) return photos;
  const longer = ({ path, name }: FoundFile): string =>
    path
      .split(sep)
      .slice(-name.split('/').length - 1)
      .join('/');
  return toldApart(photos.map((photo) => (counts.get(photo.name) === 1 ? photo : { ...photo, name: longer(photo) })));
}
