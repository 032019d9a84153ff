import type { ProblemData } from '../problem';
import type { ModelFigures } from '../scoring/model-figures';

export interface TrainingFacts {
  minutes: number;
  steps: number;
  device: string;
  /** The name of the model that it started from. */
  from: string | null;
  /** By Teach, not by the trainer. */
  isTaught?: boolean;
}

/** Two models on the same photos of the test part. */
export interface ModelComparison {
  photos: number;
  /** In place of the test part: the photos that Teach left out in turn. */
  isLeftOut?: boolean;
  /** Null where there was no other model. */
  old: { name: string; figures: ModelFigures } | null;
  figures: ModelFigures;
}

export interface ModelEntry {
  hash: string;
  name: string;
  origin: 'shipped' | 'trained' | 'added';
  isInUse: boolean;
  classes: string[];
  /** ISO 8601, in UTC. */
  createdAt: string | null;
  /** Markdown, for a shipped model. */
  card: string | null;
  training: TrainingFacts | null;
  /** The project's photos that it or its ancestors learned from. */
  trainedOn: { id: string; name: string }[];
  comparison: ModelComparison | null;
}

export const TRAINING_MINUTES = { least: 0.1, usual: 10, most: 10_000 };

/** A figure, by the share of the training that was done. */
export type Trace = [done: number, value: number][];

export interface TrainingStatus {
  phase: 'installing' | 'preparing' | 'training' | 'comparing' | 'stopped';
  /** From 0 to 1, of the installation or the training. */
  done: number;
  secondsLeft: number | null;
  device: string | null;
  losses: Trace;
  /** On the validation part. */
  scores: Trace;
}

export const FRESH_TRAINING: TrainingStatus = {
  phase: 'preparing',
  done: 0,
  secondsLeft: null,
  device: null,
  losses: [],
  scores: [],
};

/** Training as the window shows it. */
export interface TrainingState {
  status: TrainingStatus | null;
  /** Why the last work ended early. */
  problem: ProblemData | null;
}
