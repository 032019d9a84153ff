import type { Handlers } from '../../../core/api';
import type { MODEL_CALLS } from '../../../core/api/model-calls';
import type { Desk } from './desk';

export type ModelService = Handlers<keyof typeof MODEL_CALLS>;

export function modelService(_: Desk): ModelService {
  return {};
}
