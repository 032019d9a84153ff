import { join } from 'node:path';
import pMap from 'p-map';
import { boxAround, type Box } from '#core/geometry/box';
import { lastOf, type Path } from '#core/geometry/path';
import { headingDeg } from '#core/geometry/point';
import { writeWhole } from '../../files/write-whole';

/** A soybean line of index.jsonl, as trainer/data/samples.py reads it. Null means "not labelled", not "none". */
export interface Sample {
  file: string;
  source: 'close' | 'wide' | 'backdrop' | 'real' | 'real-pods' | 'real-self';
  view: Box | null;
  plants: Path[][] | null;
  pods: Box[] | null;
}

/** The benchmarks and the sample draw with seeds below these. */
const FIRST_SEED = { close: 1_000_000, wide: 2_000_000, backdrop: 3_000_000 };
const AT_ONCE = 4;

/** The extent of a plant's nodes, with `w` pointing from base to tip. */
export const viewOf = (stems: readonly Path[]): Box =>
  boxAround(stems.flat(), headingDeg(stems[0][0], lastOf(stems[0])));

/** Draws so many scenes into a folder: close ones for the detector, wide ones for the plant finder, or empty benches. */
export async function drawSamples(
  folder: string,
  source: keyof typeof FIRST_SEED,
  count: number,
  stop?: AbortSignal,
): Promise<Sample[]> {
  const { drawBackdrop, drawCloseScene, drawWideScene } = await import('../../synthetic/training-scene');
  const draw = async (seed: number): Promise<Sample> => {
    const { jpeg, plants } = await { close: drawCloseScene, wide: drawWideScene, backdrop: drawBackdrop }[source](seed);
    const file = `${seed}.jpg`;
    await writeWhole(join(folder, file), jpeg, { flush: false });
    return {
      file,
      source,
      view: source === 'close' ? viewOf(plants[0].stems) : null,
      plants: plants.map(({ stems }) => stems),
      pods: plants.flatMap(({ pods }) => pods),
    };
  };
  const seeds = Array.from({ length: count }, (_, index) => FIRST_SEED[source] + index);
  return pMap(seeds, draw, { concurrency: AT_ONCE, signal: stop });
}
