import { createHash } from 'node:crypto';
import { resolve } from 'node:path';
import type { DeviceWish } from '../../../core/devices';
import { detectorDescription } from '../../../core/model/description';
import { NODE } from '../../../core/detection';
import { Problem } from '../../../core/problem';
import type { Settings } from '../../../core/project';
import { shippedModel } from '../installation';
import type { DetectionSettings } from '../pipeline/detect-plants';
import { readModelFile } from './model-file';

export type Task = Settings['task'];

export interface ModelOptions extends DetectionSettings {
  /** Soybean if absent. */
  task?: Task;
  /** The shipped one if absent. */
  model?: string;
  device: DeviceWish;
}

export const DEFAULT_MODEL_OPTIONS: ModelOptions = { device: 'auto', skeleton: 'default' };

export interface PreparedModel {
  path: string;
  /** SHA-256 of the file. */
  hash: string;
  /** The least score of a detection, by class. */
  thresholds: Record<string, number>;
}

/** Checks a model file before any photo is read. */
export async function prepareModel(model?: string, task: Task = 'soybean'): Promise<PreparedModel> {
  const path = resolve(model ?? shippedModel(task));
  const { bytes, description } = await readModelFile(path, detectorDescription);
  const findsPlants = 'framing' in description && description.classes.includes(NODE);
  if (description.task !== task || findsPlants !== (task === 'soybean')) throw new Problem('modelUnfit', { path });
  return { path, hash: createHash('sha256').update(bytes).digest('hex'), thresholds: description.thresholds };
}
