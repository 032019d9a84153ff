import { create } from 'zustand';
import { NOTHING, type Annotation, type Label, type Review } from '#core/annotation/annotation';
import { labelsOf } from '#core/annotation/labels';
import { BRANCH, NODE } from '#core/detection';
import type { Point } from '#core/geometry/point';
import type { Measurement } from '#core/measurement';
import type { PhotoDetail } from '#core/project';
import { taskOf } from '#core/tasks/definitions';
import type { Task } from '#core/tasks/task';
import { current } from '../canvas/gesture';
import { settingsOf, useSession } from './session';

export type Tool =
  'select' | 'trace' | 'node' | 'pod' | 'rotatedBox' | 'uprightBox' | 'link' | 'disc' | 'ruler' | 'protractor';

export interface Editor {
  /** The photo asked for. `photo` follows once it is loaded. */
  photoId: string | null;
  photo: PhotoDetail | null;
  /** The labels in the middle of a drag. Nothing is stored until it ends. */
  draft: Review | null;
  /** The draft is the score slider's, which changes shapes that are not selected. */
  isFiltering: boolean;
  /** Of the labels as they are shown. */
  measurement: Measurement | null;
  selection: ReadonlySet<string>;
  tool: Tool;
  /** The points set so far with the ruler or the protractor. */
  marks: Point[];
  /** The class of the next box. */
  boxClass: string;
  hiddenClasses: ReadonlySet<string>;
  hideRotated: boolean;
  hideUpright: boolean;
  hideAll: boolean;
  /** The boxes round stems, which the stems' own lines mostly make needless. */
  showStemBoxes: boolean;
  showCentres: boolean;
  /** The model's own skeleton, under a person's. */
  showModel: boolean;
  showDensity: boolean;
  brightness: number;
  contrast: number;
}

export const FRESH_PHOTO = {
  draft: null,
  isFiltering: false,
  measurement: null,
  selection: new Set<string>(),
  marks: [],
};

export const useEditor = create<Editor>(() => ({
  ...FRESH_PHOTO,
  photoId: null,
  photo: null,
  tool: 'select',
  boxClass: BRANCH,
  hiddenClasses: new Set(),
  hideRotated: false,
  hideUpright: false,
  hideAll: false,
  showStemBoxes: false,
  showCentres: false,
  showModel: false,
  showDensity: false,
  brightness: 1,
  contrast: 1,
}));

const suggestions = new WeakMap<Annotation, Review>();

/** A person's work, or the prediction that their first edit starts from. */
export function storedReview({ review, prediction }: PhotoDetail): Review {
  if (review) return review;
  const source = prediction ?? NOTHING;
  const suggestion = suggestions.get(source) ?? { nodes: source.nodes, boxes: source.boxes, accepted: false };
  suggestions.set(source, suggestion);
  return suggestion;
}

export const reviewIn = ({ draft, photo }: Editor): Review | null => draft ?? (photo && storedReview(photo));
export const labelsIn = (editor: Editor): Label[] => labelsOf(reviewIn(editor) ?? NOTHING);

/** That of the open photo, or else the project's. */
export const taskIn = ({ photo }: Editor): Task => taskOf(photo?.task ?? settingsOf(useSession.getState()).task);
export const usePhotoTask = (): Task => useEditor(taskIn);

export function visibleLabels(editor: Editor): Label[] {
  const { hiddenClasses, hideAll, hideRotated, hideUpright, showStemBoxes } = editor;
  const isHiddenKind = ({ label, angleDeg, stemId }: Label): boolean =>
    (stemId !== undefined && !showStemBoxes) || (label !== NODE && (angleDeg === 0 ? hideUpright : hideRotated));
  return hideAll ? [] : labelsIn(editor).filter((label) => !hiddenClasses.has(label.label) && !isHiddenKind(label));
}

/** What is hidden cannot be acted on, even if it was selected before. */
export const selectedLabels = (editor: Editor): Label[] =>
  editor.selection.size > 0 ? visibleLabels(editor).filter(({ id }) => editor.selection.has(id)) : [];

export const select = (ids: Iterable<string>): void => useEditor.setState({ selection: new Set(ids) });

/** What the last tool has half made is kept, if it is a stem. */
export function chooseTool(tool: Tool): void {
  current.gesture.finish?.();
  useEditor.setState({ tool, marks: [] });
}

export function toggled<T>(set: ReadonlySet<T>, item: T): Set<T> {
  const changed = new Set(set);
  if (!changed.delete(item)) changed.add(item);
  return changed;
}
