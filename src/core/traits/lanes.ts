// A tray's rows or columns can each be sown with another line.
import { rollup } from 'd3-array';
import { sum } from '../numbers';
import type { CountResult } from '../photo-result';
import type { PhotoDetail, Settings } from '../project';
import { lanesOf, type Lanes } from '../tasks/tray';
import { countedTraits, countsOf, type Counts } from './counted-traits';

export type LaneCounts = Record<Lanes, Counts[]>;

export function laneCountsOf({ hasLanes, detections }: CountResult): LaneCounts | undefined {
  const lanes = hasLanes && detections.length > 0 ? lanesOf(detections) : undefined;
  return lanes && { rows: lanes.rows.map(countsOf), columns: lanes.columns.map(countsOf) };
}

/** `owners` has one for each lane. With another number of lanes there are no counts: a missed row must not shift the rest. */
export function countsByOwner(
  lanes: readonly Counts[] | undefined,
  owners: readonly string[],
): Map<string, Counts> | undefined {
  if (lanes?.length !== owners.length) return undefined;
  const added = (all: Counts[]): Counts =>
    Object.fromEntries(
      rollup(
        all.flatMap((counts) => Object.entries(counts)),
        (own) => sum(own.map(([, count]) => count)),
        ([label]) => label,
      ),
    );
  return rollup(
    owners.keys(),
    (own) => added(own.map((lane) => lanes[lane])),
    (lane) => owners[lane],
  );
}

/** Each line of a tray, with the traits of its own cells. */
export function linesOf(
  { lanes, specimens, task }: Pick<PhotoDetail, 'lanes' | 'specimens' | 'task'>,
  found: LaneCounts | undefined,
  { classes }: Settings,
): { plant: string; variety: string | null; traits: Record<string, number | null> }[] | undefined {
  const counts =
    lanes &&
    countsByOwner(
      found?.[lanes],
      specimens.map(({ name }) => name),
    );
  if (!counts) return undefined;
  return [...counts].map(([plant, own]) => ({
    plant,
    variety: specimens.find(({ name }) => name === plant)?.variety ?? null,
    traits: countedTraits(own, null, { task, classes }),
  }));
}
