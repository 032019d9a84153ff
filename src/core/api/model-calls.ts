export const MODEL_CALLS = {};

export const MODEL_SHELL_CALLS = {};

export type ModelEvent = { kind: 'models' };
