import { boxOf, withIds } from '../annotation/labels';
import { LEAST_SCORE_FOR_AP } from '../scoring/detection-score';
import { boxFigures } from '../scoring/model-figures';
import { NO_MARKS } from '../scale/marks';
import type { CountTask } from './task';

type Definition = Omit<CountTask, keyof typeof COUNTING | 'scale' | 'resultOf'> & Partial<Pick<CountTask, 'scale'>>;

const COUNTING = {
  kind: 'count',
  tools: [],
  exportFormat: 'yolo',
  headlineFigure: 'map',
  // Faint boxes count towards AP.
  leastScored: LEAST_SCORE_FOR_AP,
  annotate: (shapes) => ({ nodes: [], boxes: withIds(shapes).map(boxOf) }),
  score: boxFigures,
} satisfies Partial<CountTask>;

/** A task in which a photo is one tray, quadrat or leaf, and its traits are counts of boxes. */
export const countTask = (definition: Definition): CountTask => ({
  ...COUNTING,
  scale: 'none',
  ...definition,
  resultOf: ({ boxes }, { width, height }) => ({
    kind: 'count',
    width,
    height,
    marks: NO_MARKS,
    flags: [],
    detections: boxes,
    hasLanes: definition.hasLanes,
  }),
});
