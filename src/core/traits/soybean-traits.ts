import { chordLength, pathLength, pointAlong, segmentLengths, type Path } from '../geometry/path';
import { distance, headingDeg, turnDeg, type Point } from '../geometry/point';
import { mean, round } from '../numbers';
import type { Skeleton } from '../skeleton/parts';

export interface Plant extends Skeleton {
  /** The node that each pod hangs from. Null where pods were never labelled. */
  podNodes: Point[] | null;
}

export interface Protocol {
  countCotyledonNode: boolean;
  /** Mean branch angles below the first are compact, and above the second open. */
  plantTypeLimitsDeg: [number, number];
}

export const DEFAULT_PROTOCOL: Protocol & { task: 'soybean' } = {
  task: 'soybean',
  countCotyledonNode: true,
  plantTypeLimitsDeg: [30, 60],
};

export type PlantType = 'compact' | 'semi-open' | 'open';

/** Null is never zero: `whyMissing` tells "not measured" from "not applicable". */
export interface Traits {
  heightCm: number | null;
  nodes: number;
  stems: number;
  branches: number;
  mainStemNodes: number;
  mainStemLengthCm: number | null;
  internodeLengthsCm: number[] | null;
  meanInternodeCm: number | null;
  branchLengthsCm: number[] | null;
  branchAnglesDeg: number[];
  meanBranchAngleDeg: number | null;
  plantType: PlantType | null;
  pods: number | null;
  lowestPodHeightCm: number | null;
  effectiveBranches: number | null;
  heightPx: number;
  mainStemLengthPx: number;
  internodeLengthsPx: number[];
  branchLengthsPx: number[];
}

const ANGLE_CHORD_CM = 5;
const ANGLE_CHORD_SHARE = 0.08;

const isSame = (a: Point, b: Point): boolean => a[0] === b[0] && a[1] === b[1];

/** Between the chords that branch and parent make from their junction, towards their tips. */
function branchAngleDeg(branch: Path, stems: readonly Path[], chordPx: number): number {
  const [junction] = branch;
  const holdsJunction = (stem: Path, index: number): boolean =>
    stem.slice(index === 0 ? 0 : 1).some((node) => isSame(node, junction));
  const parent = stems.find(holdsJunction) ?? stems[0];
  // The published search can start a branch at a node of no other stem; then the nearest node stands in.
  const distances = parent.map((node) => distance(node, junction));
  const at = distances.indexOf(Math.min(...distances));
  const parentDeg =
    at < parent.length - 1
      ? headingDeg(parent[at], pointAlong(parent.slice(at), chordPx))
      : headingDeg(parent[at - 1], parent[at]);
  return turnDeg(parentDeg, headingDeg(junction, pointAlong(branch, chordPx)));
}

function plantTypeOf(angleDeg: number, [compactBelow, openAbove]: Protocol['plantTypeLimitsDeg']): PlantType {
  if (angleDeg < compactBelow) return 'compact';
  return angleDeg > openAbove ? 'open' : 'semi-open';
}

/** A first-order branch with two nodes of its own and a pod. */
function isEffective(branch: Path, main: Path, podNodes: readonly Point[]): boolean {
  const own = branch.slice(1);
  return (
    main.some((node) => isSame(node, branch[0])) &&
    own.length >= 2 &&
    own.some((node) => podNodes.some((pod) => isSame(pod, node)))
  );
}

export function soybeanTraits(
  { stems, published, podNodes }: Plant,
  pxPerCm: number | null,
  protocol: Protocol,
): Traits {
  const [main, ...branches] = stems;
  const heightPx = published?.heightPx ?? chordLength(main);
  const stemCount = published?.stems ?? stems.length;
  const inCm = (px: number): number | null => (pxPerCm === null ? null : round(px / pxPerCm, 2));
  const allInCm = (lengths: number[]): number[] | null =>
    pxPerCm === null ? null : lengths.map((px) => round(px / pxPerCm, 2));
  const [internodesPx, branchesPx] = [segmentLengths(main), branches.map(pathLength)];
  const anglesDeg = branches.map((branch) =>
    branchAngleDeg(branch, stems, pxPerCm === null ? ANGLE_CHORD_SHARE * heightPx : ANGLE_CHORD_CM * pxPerCm),
  );
  const meanAngleDeg = anglesDeg.length > 0 ? round(mean(anglesDeg), 1) : null;
  return {
    heightCm: inCm(heightPx),
    nodes: published?.nodes ?? stems.flat().length - branches.length,
    stems: stemCount,
    branches: stemCount - 1,
    mainStemNodes: main.length - (protocol.countCotyledonNode ? 0 : 1),
    mainStemLengthCm: inCm(pathLength(main)),
    internodeLengthsCm: allInCm(internodesPx),
    meanInternodeCm: inCm(mean(internodesPx)),
    branchLengthsCm: allInCm(branchesPx),
    branchAnglesDeg: anglesDeg.map((angleDeg) => round(angleDeg, 1)),
    meanBranchAngleDeg: meanAngleDeg,
    plantType: meanAngleDeg === null ? null : plantTypeOf(meanAngleDeg, protocol.plantTypeLimitsDeg),
    pods: podNodes?.length ?? null,
    lowestPodHeightCm: podNodes?.length ? inCm(Math.min(...podNodes.map((node) => distance(main[0], node)))) : null,
    effectiveBranches: podNodes && branches.filter((branch) => isEffective(branch, main, podNodes)).length,
    heightPx: round(heightPx, 1),
    mainStemLengthPx: round(pathLength(main), 1),
    internodeLengthsPx: internodesPx.map((px) => round(px, 1)),
    branchLengthsPx: branchesPx.map((px) => round(px, 1)),
  };
}

/** An unbranched plant has no branch angle, and a podless one no lowest pod. Anything else null was not measured. */
export function whyMissing(trait: string, traits: Partial<Traits>): 'notApplicable' | 'notMeasured' {
  if (trait === 'lowestPodHeightCm') return traits.pods === 0 ? 'notApplicable' : 'notMeasured';
  const isOfBranches = trait.startsWith('branch') || trait === 'meanBranchAngleDeg' || trait === 'plantType';
  return isOfBranches && traits.branches === 0 ? 'notApplicable' : 'notMeasured';
}
