import { group } from 'd3-array';
import type { Detection } from '../detection';
import { sum } from '../numbers';
import { isTaskClass, taskOf } from '../tasks/definitions';
import type { TaskName } from '../tasks/task';

/** The number of boxes of each class that has any. */
export type Counts = Record<string, number>;

export interface Classes {
  task: TaskName;
  /** A project's. Those that are not its task's are counted under their own names, even where there are none. */
  classes?: readonly { name: string }[];
}

export const countsOf = (detections: readonly Detection[]): Counts =>
  Object.fromEntries([...group(detections, ({ label }) => label)].map(([label, own]) => [label, own.length]));

const ownClasses = ({ task, classes = [] }: Classes, seen: string[] = []): string[] =>
  taskOf(task).kind === 'skeleton'
    ? []
    : [...classes.map(({ name }) => name), ...seen].filter((label) => !isTaskClass(task, label));

/** The single numbers that a photo gives in this project. */
export const photoTraitsOf = (classes: Classes): string[] => [
  ...new Set([...taskOf(classes.task).traits, ...ownClasses(classes)]),
];

export function countedTraits(counts: Counts, areaM2: number | null, classes: Classes): Record<string, number | null> {
  const byClass = new Map(Object.entries(counts));
  const boxes = (label?: string): number =>
    label === undefined ? sum([...byClass.values()]) : (byClass.get(label) ?? 0);
  const task = taskOf(classes.task);
  const ofTask = task.kind === 'count' ? task.count(boxes, areaM2) : {};
  const own = ownClasses(classes, [...byClass.keys()]).filter((label) => !Object.hasOwn(ofTask, label));
  return { ...ofTask, ...Object.fromEntries(own.map((label) => [label, boxes(label)])) };
}
