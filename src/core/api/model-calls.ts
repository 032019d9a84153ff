import { z } from 'zod';
import { SPLIT_NAMES, type SplitName } from '../dataset/split';
import { TRAINING_MINUTES, type ModelEntry, type TrainingState } from '../model/catalogue';
import type { ProblemData } from '../problem';
import type { DetectionReport } from '../reports/detection-report';
import type { TeachingState } from '../teach/teaching';
import { call, id, nothing } from './call';

const hash = z.string().regex(/^[0-9a-f]{64}$/);
export const detectionRequest = z.object({
  iou: z.number().min(0.01).max(1).optional(),
  minScore: z.number().min(0).max(1).optional(),
  part: z.enum(SPLIT_NAMES).optional(),
});
export type DetectionRequest = z.infer<typeof detectionRequest>;

export const MODEL_CALLS = {
  models: call<ModelEntry[]>()(nothing),
  adoptModel: call()(hash),
  removeModel: call()(hash),
  /** This and the two after it answer at once, and go on in the background. */
  compareModel: call()(hash),
  setUpPython: call()(nothing),
  /** Of so many minutes, unless there is a stopped one to go on with. */
  train: call()(z.number().min(TRAINING_MINUTES.least).max(TRAINING_MINUTES.most)),
  /** Turns teaching on, or tells it of a change. It takes the photos that come next. */
  teach: call()(z.array(id).max(50)),
  /** With its draft adopted, or not. */
  endTeaching: call()(z.boolean()),
  stopTraining: call()(nothing),
  discardTraining: call()(nothing),
  training: call<TrainingState>()(nothing),
  /** What training would use: a Python, and so many photos in each part. */
  trainingNeeds: call<{
    python: { value: string } | { problem: ProblemData };
    photos: Record<SplitName, number>;
  }>()(nothing),
  detectionReport: call<{ report: DetectionReport; notes: string[] }>()(detectionRequest),
};

export const MODEL_SHELL_CALLS = {
  addModel: call()(nothing),
  choosePython: call()(nothing),
  /** Answers with the saved file's name, or null if the dialog was cancelled. */
  saveModel: call<string | null>()(z.object({ hash, name: z.string().max(300) })),
};

/** `hash` is of a model that has just come. */
export type ModelEvent =
  | { kind: 'models'; hash?: string }
  | ({ kind: 'training' } & TrainingState)
  | { kind: 'teaching'; state: TeachingState | null };
