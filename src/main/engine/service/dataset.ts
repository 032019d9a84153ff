import type { Handlers } from '../../../core/api';
import type { DATASET_CALLS } from '../../../core/api/dataset-calls';
import type { Desk } from './desk';

export type DatasetService = Handlers<keyof typeof DATASET_CALLS>;

export function datasetService(_: Desk): DatasetService {
  return {};
}
