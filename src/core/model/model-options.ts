import type { DeviceWish } from '../devices';
import type { SkeletonMethod } from '../skeleton/build-skeleton';

export interface DetectionSettings {
  skeleton: SkeletonMethod;
  minScore?: number;
}

export interface ModelOptions extends DetectionSettings {
  /** If absent, the project's adopted model, or else the shipped one. */
  model?: string;
  device: DeviceWish;
}

export const DEFAULT_MODEL_OPTIONS: ModelOptions = { device: 'auto', skeleton: 'default' };
