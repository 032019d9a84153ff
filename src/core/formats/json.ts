import { Problem } from '../problem';
import { LIMITS, refuseOver } from './limits';

export type JsonObject = Partial<Record<string, unknown>>;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const NO_OBJECT = Object.freeze({});
export const objectOf = (value: unknown): JsonObject => (isObject(value) ? value : NO_OBJECT);
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const stringOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [...'"\\,[]{}'].map((mark) =>
  mark.charCodeAt(0),
);

/** `JSON.parse` cannot be stopped, so the limits are checked before it. */
function checkLimits(text: string): void {
  let [depth, parts, values, isInString] = [0, 0, 0, false];
  for (let at = 0; at < text.length; at++) {
    const mark = text.charCodeAt(at);
    if (mark === QUOTE) isInString = !isInString;
    else if (isInString) at += Number(mark === BACKSLASH);
    else if (mark === COMMA) refuseOver(LIMITS.values, ++values, 'labelValues');
    else if (mark === CLOSE_LIST || mark === CLOSE_OBJECT) depth--;
    else if (mark === OPEN_LIST || mark === OPEN_OBJECT) {
      refuseOver(LIMITS.nesting, ++depth, 'labelNesting');
      refuseOver(LIMITS.parts, ++parts, 'labelParts');
    }
  }
}

export function parseJson(text: string): unknown {
  checkLimits(text);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Problem('labelJson', { reason: (error as Error).message.slice(0, 200) });
  }
}
