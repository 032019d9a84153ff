import type { Detection } from '../detection';
import type { Size } from '../photo-result';
import type { Tally } from './notes';

export const FORMAT_NAMES = [
  'rolabelimg',
  'voc',
  'yolo',
  'yolo-obb',
  'dota',
  'coco',
  'coco-cvat',
  'cvat',
  'labelme',
  'x-anylabeling',
] as const;
export type FormatName = (typeof FORMAT_NAMES)[number];

/** These hold no rotation. */
export const UPRIGHT_FORMATS: readonly FormatName[] = ['voc', 'yolo'];
/** These hold the skeleton. The others hold its boxes and points, which an import joins again. */
export const TREE_FORMATS: readonly FormatName[] = ['coco', 'coco-cvat', 'labelme', 'x-anylabeling'];
/** These hold many photos in a file. */
export const SET_FORMATS: readonly FormatName[] = ['coco', 'coco-cvat', 'cvat'];

/** One photo's labels, as every reader gives them. */
export interface PhotoLabels {
  /** What the file calls the photo. It is only ever compared with the names of photos, and never opened. */
  name?: string;
  /** The picture that the labels were drawn on, where the file states it. */
  size?: Size;
  /** roLabelImg draws on the stored pixels, whatever their EXIF orientation. */
  ignoresOrientation?: boolean;
  shapes: Detection[];
  notes: Tally;
}

export interface LabelFile {
  format: FormatName;
  photos: PhotoLabels[];
}

/** What YOLO's files leave to their surroundings. */
export interface Surroundings {
  size?: Size;
  classNames?: readonly string[];
  /** A pose set's rows go on after the box. */
  hasKeypoints?: boolean;
}

/** One photo's labels, as every writer takes them. `name` is the photo's path from the label file's set. */
export type NamedLabels = Required<Pick<PhotoLabels, 'name' | 'size' | 'shapes'>>;

/** Gives a file's text, and counts in `notes` what the format could not hold. */
export type Writer<Content> = (content: Content, classNames: readonly string[], notes: Tally) => string;
