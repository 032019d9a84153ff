import type { Database } from './database';

export const plantsTrainedOn = (_db: Database, _modelHash: string): Set<string> => new Set();
