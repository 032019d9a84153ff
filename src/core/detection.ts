import type { Box } from './geometry/box';
import type { Point } from './geometry/point';

/** What the network believes about a node besides its place. The four beliefs run from 0 to 1. */
export interface NodeHints {
  /** Where the next node towards the base should be. */
  parent: Point;
  /** The other peaks that may be that node, each with its chance. A model with no node graph gives none. */
  links: { place: Point; chance: number }[];
  base: number;
  onMainStem: number;
  tip: number;
  junction: number;
}

export type Belief = Exclude<keyof NodeHints, 'parent' | 'links'>;

/** A labelled box in pixels of the upright photo. A person's label has no score. */
export interface Detection extends Box {
  /** Of a stored label. */
  id?: string;
  label: string;
  score?: number;
  hints?: NodeHints;
}

/** Whether a node comes from a model with a node graph. */
export const hasLinks = ({ hints }: Detection): boolean => (hints?.links.length ?? 0) > 0;

export const NODE = 'point';
export const BRANCH = 'branch';
export const POD = 'pod';
