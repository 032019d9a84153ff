import type { MeasuredTrait } from '../traits/trait-names';

export const TASKS = ['soybean', 'tassel', 'tray', 'field', 'strawberry', 'custom'] as const;
export type TaskName = (typeof TASKS)[number];

/** All that differs between the things that a project can be about. Its model is `models/<name>.onnx`. */
export interface Task {
  /** Traits are worked out from these by name, so they cannot be renamed. Each has its colour. */
  classes: Record<string, string>;
  /** The class of a new box, until a person chooses another. */
  boxClass: string;
  /** Those that a person and a photo can both give, in the order in which they are shown. */
  traits: readonly MeasuredTrait[];
  /** The columns that the ruler grid starts with. */
  byHand: readonly MeasuredTrait[];
  /** Nodes are joined into plants, which a disc scales. Otherwise a photo is one tray, quadrat or leaf. */
  hasSkeleton: boolean;
  /** From the number of boxes of each class, and the ground in view if its resolution is known. */
  count?: (boxes: (label?: string) => number, areaM2: number | null) => Partial<Record<MeasuredTrait, number | null>>;
  /** It has traits for each square metre, and so a ground resolution. */
  hasGround?: boolean;
  /** The class whose density is mapped. */
  mapped?: string;
  /** The class that is crossed out on the photo, so that it is seen at a glance. */
  marked?: string;
  /** Classes that the shipped model never saw on real photos. */
  unvalidated?: readonly string[];
  /** Classes that the shipped model does badly on. */
  unreliable?: readonly string[];
}
