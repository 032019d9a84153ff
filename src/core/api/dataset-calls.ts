export const DATASET_CALLS = {};

export const DATASET_SHELL_CALLS = {};

export type DatasetEvent = { kind: 'dataset' };
