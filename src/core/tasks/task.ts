import type { Annotation } from '../annotation/annotation';
import type { Detection } from '../detection';
import type { FormatName } from '../formats/label-file';
import type { Scored } from '../model/decode-detections';
import type { PhotoResult, Prediction, Size } from '../photo-result';
import type { Attempt, FigureName, ModelFigures } from '../scoring/model-figures';
import type { SkeletonOptions } from '../skeleton/build-skeleton';
import type { Detections } from '../skeleton/detections';
import type { MeasuredTrait } from '../traits/trait-names';

export const TASKS = ['soybean', 'tassel', 'tray', 'field', 'strawberry', 'custom'] as const;
export type TaskName = (typeof TASKS)[number];

/** The tools that only some tasks have. */
export const TASK_TOOLS = ['trace', 'node', 'pod', 'disc', 'rejoin', 'fitPlant'] as const;

export type PhotoFacts = Size & Pick<Prediction, 'marks' | 'countsPods'>;

/** All that differs between the things that a photo can be of. Its model is `models/<name>.onnx`. */
interface AnyTask {
  /** Traits are worked out from these by name, so they cannot be renamed. Each has its colour. */
  classes: Record<string, string>;
  /** The class of a new box, until a person chooses another. */
  boxClass: string;
  /** Those that a person and a photo can both give, in the order in which they are shown. */
  traits: readonly MeasuredTrait[];
  /** The columns that the ruler grid starts with. */
  byHand: readonly MeasuredTrait[];
  /** A disc in the photo gives lengths, and a ground resolution gives counts for each square metre. */
  scale: 'disc' | 'ground' | 'none';
  tools: readonly (typeof TASK_TOOLS)[number][];
  /** The one that an export offers first. */
  exportFormat: FormatName;
  /** The figure that says which of two models is the better. */
  headlineFigure: FigureName;
  /** The least score of a detection when a model is scored. By default, the model's own thresholds. */
  leastScored?: number;
  /** The class whose density is mapped. */
  mapped?: string;
  /** The class that is crossed out on the photo, so that it is seen at a glance. */
  marked?: string;
  /** Holds a model's boxes, the faint ones too, to how such things lie. Not orderly means that many did not fit. */
  arrange?: (
    found: readonly Scored[],
    thresholds: Record<string, number>,
    photo: Size,
  ) => { boxes: Scored[]; isOrderly: boolean };
  /** Its boxes lie in rows and columns, which can be given to different lines. */
  hasLanes?: boolean;
  /** Classes that the shipped model does badly on. */
  unreliable?: readonly string[];
  /** From the flat shapes of a label file or of a box detector. */
  annotate: (shapes: readonly Detection[], optionsFor?: (plant: Detections) => SkeletonOptions) => Annotation;
  resultOf: (annotation: Annotation, photo: PhotoFacts) => PhotoResult;
  score: (attempts: readonly Attempt[], thresholds: Record<string, number>, leastIou?: number) => ModelFigures;
}

export interface SkeletonTask extends AnyTask {
  kind: 'skeleton';
}

export interface CountTask extends AnyTask {
  kind: 'count';
  /** From the number of boxes of each class, and the ground in view if its resolution is known. */
  count: (boxes: (label?: string) => number, areaM2: number | null) => Partial<Record<MeasuredTrait, number | null>>;
}

export type Task = SkeletonTask | CountTask;
