import { parse, stringify } from 'yaml';
import { Problem } from '../problem';
import { isObject, objectOf } from './json';
import type { Surroundings } from './label-file';

const MOST_CLASS_NUMBER = 100_000;

/** LabelImg's `classes.txt` and Darknet's `.names`: the line's number, from 0, is the class's. */
export const readClassLines = (text: string): Surroundings => ({
  classNames: text
    .trimEnd()
    .split(/\r\n?|\n/)
    .map((name) => name.trim()),
});

export const writeClassLines = (classNames: readonly string[]): string =>
  classNames.map((name) => `${name}\n`).join('');

/** Ultralytics' `data.yaml`, of which only the names are read: its paths are never followed. Other YAML gives nothing. */
export function readDataYaml(text: string): Surroundings | undefined {
  if (!/^\W*names\W*:/m.test(text)) return undefined;
  let data: unknown;
  try {
    // With every value as text, a class named `no` or `007` keeps its name.
    data = parse(text.replace(/\r\n?/g, '\n'), { schema: 'failsafe', logLevel: 'error', uniqueKeys: false });
  } catch (error) {
    throw new Problem('labelYaml', { reason: (error as Error).message.split('\n')[0] });
  }
  const { names, kpt_shape: keypoints } = objectOf(data);
  if (!Array.isArray(names) && !isObject(names)) return undefined;
  const classNames: string[] = [];
  for (const [index, name] of Object.entries(names))
    if (/^\d+$/.test(index) && Number(index) <= MOST_CLASS_NUMBER && typeof name === 'string')
      classNames[Number(index)] = name;
  return { classNames, hasKeypoints: keypoints !== undefined };
}

/** With no `path`, so that the set can be moved. Names are quoted, as Python's YAML reads a bare `no` as false. */
export function writeDataYaml(classNames: readonly string[], folders: Record<string, string>): string {
  const options = { defaultStringType: 'QUOTE_DOUBLE', defaultKeyType: 'PLAIN', lineWidth: 0 } as const;
  return stringify({ ...folders, nc: classNames.length, names: new Map(classNames.entries()) }, options);
}
