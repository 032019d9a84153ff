import { knownName } from '../formats/shapes';
import { round } from '../numbers';
import { COLOURS } from '../review/classes';
import { countTask } from './count-task';
import { SOYBEAN } from './skeleton-task';
import type { Task, TaskName } from './task';
import { arrangeCells } from './tray';

const perM2 = (count: number, areaM2: number | null): number | null => areaM2 && round(count / areaM2, 2);

const DEFINITIONS: Record<TaskName, Task> = {
  soybean: SOYBEAN,
  tassel: countTask({
    classes: { tassel: COLOURS.yellow },
    boxClass: 'tassel',
    traits: ['tassels', 'tasselsPerM2'],
    byHand: ['tassels'],
    scale: 'ground',
    mapped: 'tassel',
    count: (boxes, areaM2) => ({ tassels: boxes('tassel'), tasselsPerM2: perM2(boxes('tassel'), areaM2) }),
  }),
  tray: countTask({
    classes: { germinated: COLOURS.sky, ungerminated: COLOURS.vermilion },
    boxClass: 'germinated',
    traits: ['seedlings', 'emptyCells', 'cells', 'emergencePct'],
    byHand: ['seedlings'],
    marked: 'ungerminated',
    arrange: arrangeCells,
    hasLanes: true,
    count(boxes) {
      const [seedlings, emptyCells] = [boxes('germinated'), boxes('ungerminated')];
      const cells = seedlings + emptyCells;
      return { seedlings, emptyCells, cells, emergencePct: cells > 0 ? round((100 * seedlings) / cells, 1) : null };
    },
  }),
  field: countTask({
    classes: { crop: COLOURS.sky, weed: COLOURS.orange },
    boxClass: 'crop',
    traits: ['crops', 'weeds', 'cropsPerM2', 'weedsPerM2'],
    byHand: ['crops', 'weeds'],
    unreliable: ['weed'],
    scale: 'ground',
    count: (boxes, areaM2) => ({
      crops: boxes('crop'),
      weeds: boxes('weed'),
      cropsPerM2: perM2(boxes('crop'), areaM2),
      weedsPerM2: perM2(boxes('weed'), areaM2),
    }),
  }),
  strawberry: countTask({
    classes: {
      angular_leafspot: COLOURS.yellow,
      leaf_spot: COLOURS.purple,
      powdery_mildew: COLOURS.sky,
      tipburn: COLOURS.vermilion,
    },
    boxClass: 'tipburn',
    traits: ['affectedLeaflets', 'angularLeafspot', 'leafSpot', 'powderyMildew', 'tipburnLeaves'],
    byHand: ['affectedLeaflets', 'tipburnLeaves'],
    count(boxes) {
      const [angularLeafspot, leafSpot, powderyMildew] = ['angular_leafspot', 'leaf_spot', 'powdery_mildew'].map(
        (label) => boxes(label),
      );
      const affectedLeaflets = angularLeafspot + leafSpot + powderyMildew;
      return { affectedLeaflets, angularLeafspot, leafSpot, powderyMildew, tipburnLeaves: boxes('tipburn') };
    },
  }),
  custom: countTask({
    classes: {},
    boxClass: 'object',
    traits: ['objects'],
    byHand: ['objects'],
    count: (boxes) => ({ objects: boxes() }),
  }),
};

export const taskOf = (name: TaskName): Task => DEFINITIONS[name];

export const isTaskClass = (name: TaskName, label: string): boolean => Object.hasOwn(taskOf(name).classes, label);

/** A model's or a label file's name for a class, as the task spells it. */
export const taskClassOf = (name: TaskName, label: string): string =>
  knownName(label, Object.keys(taskOf(name).classes));
