// A photo's result by the model, and by a person.
import type { Annotation, Review, ScaleCorrection } from './annotation/annotation';
import { withIds } from './annotation/labels';
import { lastOf } from './geometry/path';
import { headingDeg } from './geometry/point';
import { measure, type Measurement } from './measurement';
import { FLAGS, type Flag, type PhotoResult, type Prediction, type Size, type SkeletonResult } from './photo-result';
import type { PhotoRow, Settings, Source } from './project';
import { NO_MARKS, type ScaleMarks } from './scale/marks';
import { scaleSourceOf } from './scale/scale';
import { annotationOfStems } from './skeleton/propose-tree';
import { taskOf } from './tasks/definitions';
import type { PhotoFacts, TaskName } from './tasks/task';

export interface AnnotatedPhoto extends Size {
  task: TaskName;
  prediction: Prediction | null;
  review: Review | null;
  correction: ScaleCorrection;
  /** As found when labels were imported, for a photo that no model has measured. */
  importedMarks: ScaleMarks | null;
}

export const marksOf = ({ prediction, importedMarks }: AnnotatedPhoto): ScaleMarks =>
  prediction?.marks ?? importedMarks ?? NO_MARKS;

export function predictedResult(task: TaskName, prediction: Prediction): PhotoResult {
  return { ...taskOf(task).resultOf(prediction, prediction), flags: prediction.flags, ...prediction.published };
}

/** What the picture or its model gave. No edit changes these, and accepting the photo settles all but the blur. */
const PICTURE_FLAGS: readonly Flag[] = ['blur', 'unfamiliar', 'draft', 'touchingPlants', 'cutByFrame', 'coveredTip'];

/** A person's work is in no doubt, and accepting it settles the base. */
export function reviewedResult(photo: AnnotatedPhoto, review: Review): PhotoResult {
  const { width, height, prediction } = photo;
  const result = taskOf(photo.task).resultOf(review, { width, height, marks: marksOf(photo), countsPods: false });
  const isRaised = (flag: Flag): boolean =>
    result.flags.includes(flag)
      ? flag !== 'doubtfulBase' || !review.accepted
      : PICTURE_FLAGS.includes(flag) && (flag === 'blur' || !review.accepted) && !!prediction?.flags.includes(flag);
  const flags = FLAGS.filter(isRaised);
  if (result.kind === 'count') return { ...result, flags };
  return {
    ...result,
    plants: result.plants.map(({ stems, podNodes }) => ({ stems, podNodes })),
    flags,
  };
}

/** Null where that source has nothing for the photo. */
export function resultBy(source: Source, photo: AnnotatedPhoto): PhotoResult | null {
  const { prediction, review } = photo;
  if (source === 'model' || (source === 'current' && !review))
    return prediction && predictedResult(photo.task, prediction);
  return review && (review.accepted || source === 'current') ? reviewedResult(photo, review) : null;
}

/** With the flags that follow from the annotation, and any others. */
export function predictionOf(
  task: TaskName,
  annotation: Annotation,
  photo: PhotoFacts,
  more: readonly Flag[] = [],
): Prediction {
  const { width, height, marks, countsPods } = photo;
  return {
    ...annotation,
    width,
    height,
    marks,
    countsPods,
    flags: [...new Set([...taskOf(task).resultOf(annotation, photo).flags, ...more])],
  };
}

/** From a result as `measure` writes it, with flat shapes and with stems as places. */
export function predictionOfReport(
  task: TaskName,
  { detections, plants, ...seen }: Omit<SkeletonResult, 'kind'>,
): Prediction {
  const isPublished = plants.some(({ published }) => published);
  const growthDeg = plants.length > 0 ? headingDeg(plants[0].stems[0][0], lastOf(plants[0].stems[0])) : undefined;
  const baseIsDoubtful = seen.flags.includes('doubtfulBase');
  const annotation =
    plants.length === 0 || isPublished
      ? taskOf(task).annotate(detections, () => ({ growthDeg }))
      : annotationOfStems(
          withIds(detections),
          plants.map((plant) => ({ ...plant, baseIsDoubtful })),
        );
  return {
    ...seen,
    ...annotation,
    countsPods: plants.some(({ podNodes }) => podNodes),
    ...(isPublished && { published: { plants, detections } }),
  };
}

/** A photo's result under its own scale and the project's settings. */
export const measurementOf = (
  result: PhotoResult,
  photo: AnnotatedPhoto & Pick<PhotoRow, 'usualDiscPx'>,
  settings: Settings,
): Measurement => measure(result, scaleSourceOf(settings, photo), { ...settings, task: photo.task });
