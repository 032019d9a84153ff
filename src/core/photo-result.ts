import type { Annotation } from './annotation/annotation';
import type { Detection } from './detection';
import type { Point } from './geometry/point';
import type { ScaleMarks } from './scale/marks';
import type { Plant } from './traits/soybean-traits';

/** What a person should check in a photo. */
export const FLAGS = [
  'notMeasured',
  'noPlant',
  'noDisc',
  'severalDiscs',
  'doubtfulScale',
  'noDiscDiameter',
  'tiltedCamera',
  'severalPlants',
  'touchingPlants',
  'cutByFrame',
  'doubtfulBase',
  'coveredTip',
  'blur',
  'unfamiliar',
  'draft',
  'strayNodes',
  'emptyBranch',
  'tooManyShapes',
] as const;
export type Flag = (typeof FLAGS)[number];

export interface Size {
  width: number;
  height: number;
}

interface Seen extends Size {
  marks: ScaleMarks;
  flags: Flag[];
}

/** What a model, or imported labels with scores, found in a photo. */
export interface Prediction extends Annotation, Seen {
  /** Its maker looked for pods, so none is zero, where for a person's labels it is "not measured". */
  countsPods: boolean;
  /** Nodes that the model saw too faintly to keep. A person's stroke takes those that it passes. */
  weakNodes?: Point[];
  /** What `--skeleton paper` reports in place of the tree. */
  published?: Pick<SkeletonResult, 'plants' | 'detections'>;
}

export interface SkeletonResult extends Seen {
  kind: 'skeleton';
  detections: Detection[];
  /** The first is the one that counts for the photo's plant. */
  plants: Plant[];
}

export interface CountResult extends Seen {
  kind: 'count';
  /** Its boxes lie in rows and columns. */
  hasLanes?: boolean;
  detections: Detection[];
}

/** What an annotation comes to, in the photo's pixels. No scale or setting is in it, so changing those needs no new inference. */
export type PhotoResult = SkeletonResult | CountResult;

export const plantsIn = (result: PhotoResult | null | undefined): Plant[] =>
  result?.kind === 'skeleton' ? result.plants : [];
