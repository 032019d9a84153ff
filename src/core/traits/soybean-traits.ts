import { chordLength, pathLength, pointAlong, segmentLengths, type Path } from '../geometry/path';
import { distance, headingDeg, turnDeg, type Point } from '../geometry/point';
import { mean, orNull, round } from '../numbers';
import type { Skeleton } from '../skeleton/detections';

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

/** A plant's single numbers, in pixels. They are what the results table holds. */
export interface PlantPixels {
  heightPx: number;
  mainStemLengthPx: number;
  /** From the cotyledon node. */
  lowestPodPx: number | null;
  nodes: number;
  /** With the cotyledon node. */
  mainStemNodes: number;
  stems: number;
  pods: number | null;
  effectiveBranches: number | null;
}

export function plantPixels({ stems, published, podNodes }: Plant): PlantPixels {
  const [main, ...branches] = stems;
  return {
    heightPx: published?.heightPx ?? chordLength(main),
    mainStemLengthPx: pathLength(main),
    lowestPodPx: podNodes?.length ? Math.min(...podNodes.map((node) => distance(main[0], node))) : null,
    nodes: published?.nodes ?? stems.flat().length - branches.length,
    mainStemNodes: main.length,
    stems: published?.stems ?? stems.length,
    pods: podNodes?.length ?? null,
    effectiveBranches: podNodes && branches.filter((branch) => isEffective(branch, main, podNodes)).length,
  };
}

const inCm = (px: number | null, pxPerCm: number | null): number | null =>
  px === null || pxPerCm === null ? null : round(px / pxPerCm, 2);

export function scaledTraits(pixels: PlantPixels, pxPerCm: number | null, { countCotyledonNode }: Protocol) {
  const { nodes, stems, mainStemNodes, pods, effectiveBranches } = pixels;
  return {
    heightCm: inCm(pixels.heightPx, pxPerCm),
    nodes,
    stems,
    branches: stems - 1,
    mainStemNodes: mainStemNodes - (countCotyledonNode ? 0 : 1),
    mainStemLengthCm: inCm(pixels.mainStemLengthPx, pxPerCm),
    meanInternodeCm: inCm(pixels.mainStemLengthPx / (mainStemNodes - 1), pxPerCm),
    pods,
    lowestPodHeightCm: inCm(pixels.lowestPodPx, pxPerCm),
    effectiveBranches,
  };
}

/** An angle is taken over 5 cm of stem, so it needs the stems and the scale together. */
export function angleTraits(stems: readonly Path[], heightPx: number, pxPerCm: number | null) {
  const chordPx = pxPerCm === null ? ANGLE_CHORD_SHARE * heightPx : ANGLE_CHORD_CM * pxPerCm;
  const anglesDeg = stems.slice(1).map((branch) => branchAngleDeg(branch, stems, chordPx));
  return {
    branchAnglesDeg: anglesDeg.map((angleDeg) => round(angleDeg, 1)),
    meanBranchAngleDeg: orNull(round(mean(anglesDeg), 1)),
  };
}

export function soybeanTraits(plant: Plant, pxPerCm: number | null, protocol: Protocol): Traits {
  const pixels = plantPixels(plant);
  const angles = angleTraits(plant.stems, pixels.heightPx, pxPerCm);
  const [internodesPx, branchesPx] = [segmentLengths(plant.stems[0]), plant.stems.slice(1).map(pathLength)];
  const allInCm = (lengths: number[]): number[] | null =>
    pxPerCm === null ? null : lengths.map((px) => round(px / pxPerCm, 2));
  return {
    ...scaledTraits(pixels, pxPerCm, protocol),
    ...angles,
    internodeLengthsCm: allInCm(internodesPx),
    branchLengthsCm: allInCm(branchesPx),
    plantType:
      angles.meanBranchAngleDeg === null ? null : plantTypeOf(angles.meanBranchAngleDeg, protocol.plantTypeLimitsDeg),
    heightPx: round(pixels.heightPx, 1),
    mainStemLengthPx: round(pixels.mainStemLengthPx, 1),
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
