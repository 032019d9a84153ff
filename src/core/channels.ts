/** The IPC channels between the page and the main process. Apart from api.ts, so that the preload script stays small. */
export const CHANNELS = { call: 'call', drop: 'drop', event: 'event' } as const;
