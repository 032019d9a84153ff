import { cpSync } from 'node:fs';

/** With no filter, Node 22 on Windows copies nothing to a path that is not ASCII (nodejs/node 61878). */
export const copyFolder = (from, to) => cpSync(from, to, { recursive: true, filter: () => true });
