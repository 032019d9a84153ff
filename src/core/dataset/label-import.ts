import { group } from 'd3-array';
import { z } from 'zod';
import type { Detection } from '../detection';
import type { FormatName } from '../formats/label-file';
import type { Tally } from '../formats/notes';
import { centreOf, cornersOf } from '../geometry/box';
import { distance } from '../geometry/point';
import { sum } from '../numbers';
import type { FileProblem } from '../project';
import { CLASS_COLOURS, classStyleSchema, type ClassStyle } from '../review/classes';
import { isTaskClass, taskClassOf } from '../tasks/definitions';
import { TASKS, type TaskName } from '../tasks/task';

/** What to do where a photo has a person's labels already. */
export const IF_LABELLED = ['keep', 'add', 'replace'] as const;

export const importChoicesSchema = z.object({
  /** From a class in the files to its name in the project. Two with one name are merged, and null leaves a class out. */
  classes: z.array(z.tuple([z.string(), classStyleSchema.shape.name.nullable()])).max(10_000),
  ifLabelled: z.enum(IF_LABELLED),
});
export type ImportChoices = z.infer<typeof importChoicesSchema>;

export interface LabelPreview {
  /** With the number of photos that each labels. */
  formats: [FormatName, number][];
  classes: { name: string; shapes: number; photos: number }[];
  /** `along` are those that came with the labels, and `copies` an export's augmented ones. */
  photos: { along: number; labelled: number; empty: number; scored: number; unlabelled: number; copies: number };
  notes: Tally;
  problems: FileProblem[];
}

export interface ImportResult {
  /** Photos, by what became of their labels. */
  photos: Record<'accepted' | 'edited' | 'predicted' | 'same' | 'kept' | 'replaced', number>;
  shapes: number;
  /** Shapes of the classes that were left out. */
  leftOut: number;
  /** The project's names of those that came in, and of those that are new to it. */
  classes: string[];
  newClasses: string[];
  problems: FileProblem[];
}

/** Within what the formats' own rounding moves a corner on a large photo. */
const SAME_PX = 0.05;

function isSameShape(a: Detection, b: Detection): boolean {
  if (a.label !== b.label || distance(centreOf(a), centreOf(b)) > SAME_PX) return false;
  const others = cornersOf(b);
  return cornersOf(a).every((corner) => others.some((other) => distance(corner, other) <= SAME_PX));
}

/** Those of `shapes` that `known` lacks, in whatever order and from whichever corner either was written. */
export function shapesNotIn(known: readonly Detection[], shapes: readonly Detection[]): Detection[] {
  const columns = group(known, ({ cx }) => Math.round(cx));
  return shapes.filter((shape) =>
    [-SAME_PX, SAME_PX].every(
      (by) => !columns.get(Math.round(shape.cx + by))?.some((each) => isSameShape(each, shape)),
    ),
  );
}

/** Each new class takes the least used colour, and a digit key while one is free. */
export function withClasses(classes: readonly ClassStyle[], names: Iterable<string>): ClassStyle[] {
  const all = [...classes];
  for (const name of names) {
    if (all.some((style) => style.name === name)) continue;
    const colour = CLASS_COLOURS.find((each) => !all.some((style) => style.colour === each));
    const key = [...'123456789'].find((digit) => !all.some((style) => style.key === digit));
    all.push({ name, colour: colour ?? CLASS_COLOURS[all.length % CLASS_COLOURS.length], key: key ?? '' });
  }
  return all;
}

/** For a new project: the task whose classes most of the labels have, or else the custom one. */
export function likelyTask(classes: LabelPreview['classes']): TaskName {
  const lead = (task: TaskName): number =>
    sum(classes.map(({ name, shapes }) => (isTaskClass(task, taskClassOf(task, name)) ? shapes : -shapes)));
  return TASKS.find((task) => lead(task) >= 0) ?? 'custom';
}
