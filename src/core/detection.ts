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
export interface Detection extends Box, Partial<TreeLinks> {
  label: string;
  score?: number;
  hints?: NodeHints;
}

/** How a shape stands in a skeleton, where shapes are listed flat. */
export interface TreeLinks {
  id: string;
  /** Of a node: the next towards the base, or null. */
  parentId: string | null;
  startsBranch: boolean;
  /** Of a `branch` box: the first node of the stem that it is round. */
  stemId: string;
}

export const NODE = 'point';
export const BRANCH = 'branch';
export const POD = 'pod';

export const isNode = ({ label }: Detection): boolean => label === NODE;
export const withoutLinks = ({ id, parentId, startsBranch, stemId, ...shape }: Detection): Detection => shape;
