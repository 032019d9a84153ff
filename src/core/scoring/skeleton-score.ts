import { pairPoints } from '../geometry/pairing';
import { chordLength, type Path } from '../geometry/path';
import type { Point } from '../geometry/point';

/** Found and true nodes pair off within this share of the true height. */
export const PAIRING_REACH = 0.02;

export interface SkeletonScore {
  nodeF1: number;
  /** Over the links that join the same two paired nodes. */
  linkF1: number;
  /** Relative, from 0. */
  heightError: number;
  nodeCountError: number;
  branchCountError: number;
  /** Whether the main stem starts and ends at the true one's nodes. */
  rightMainStem: boolean;
}

interface Graph {
  nodes: Point[];
  stems: number[][];
}

function graphOf(stems: readonly Path[]): Graph {
  const nodes = [...new Map(stems.flat().map((node) => [node.join(), node])).values()];
  const numbers = new Map(nodes.map((node, index) => [node.join(), index]));
  return { nodes, stems: stems.map((stem) => stem.map((node) => numbers.get(node.join()) ?? -1)) };
}

function linksOf(stems: number[][]): Set<string> {
  return new Set(
    stems.flatMap((stem) =>
      stem.slice(1).map((node, index) => [Math.min(node, stem[index]), Math.max(node, stem[index])].join()),
    ),
  );
}

/** `foundStems` is empty where no plant was found. */
export function scoreSkeleton(foundStems: readonly Path[], trueStems: readonly Path[]): SkeletonScore {
  const [found, truth] = [graphOf(foundStems), graphOf(trueStems)];
  const heightPx = chordLength(trueStems[0]);
  const pairs = pairPoints(found.nodes, truth.nodes, PAIRING_REACH * heightPx);
  // An unpaired node gets a number that no true node has.
  const renamed = found.stems.map((stem) => stem.map((node) => pairs.get(node) ?? -1 - node));
  const [foundLinks, trueLinks] = [linksOf(renamed), linksOf(truth.stems)];
  const main = renamed.at(0) ?? [];
  return {
    nodeF1: (2 * pairs.size) / (found.nodes.length + truth.nodes.length),
    linkF1: (2 * [...foundLinks].filter((link) => trueLinks.has(link)).length) / (foundLinks.size + trueLinks.size),
    heightError: foundStems.length > 0 ? Math.abs(chordLength(foundStems[0]) - heightPx) / heightPx : 1,
    nodeCountError: Math.abs(found.nodes.length - truth.nodes.length),
    branchCountError: Math.abs(foundStems.length - trueStems.length),
    rightMainStem: main[0] === truth.stems[0][0] && main.at(-1) === truth.stems[0].at(-1),
  };
}
