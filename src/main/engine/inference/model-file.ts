import { readFile } from 'node:fs/promises';
import { PbfReader } from 'pbf';
import type { ZodType } from 'zod';
import { Problem, problemOf } from '../../../core/problem';

/** Field numbers of ONNX's ModelProto and StringStringEntryProto. onnxruntime-node does not expose a model's metadata. */
const METADATA_FIELD = 14;
const [KEY_FIELD, VALUE_FIELD] = [1, 2];

export interface ModelFile<Description> {
  bytes: Buffer;
  description: Description;
}

function descriptionIn(bytes: Buffer): unknown {
  const entries: Partial<Record<number, string>>[] = [];
  new PbfReader(bytes).readFields((field, _, reader) => {
    if (field === METADATA_FIELD)
      entries.push(
        reader.readMessage<Record<number, string>>((part, entry) => void (entry[part] = reader.readString()), {}),
      );
  }, undefined);
  return JSON.parse(entries.find((entry) => entry[KEY_FIELD] === 'internode')?.[VALUE_FIELD] ?? 'null');
}

export async function readModelFile<Description>(
  path: string,
  schema: ZodType<Description>,
): Promise<ModelFile<Description>> {
  try {
    const bytes = await readFile(path);
    return { bytes, description: schema.parse(descriptionIn(bytes)) };
  } catch (error) {
    throw new Problem(problemOf(error).code === 'missing' ? 'modelMissing' : 'modelUnfit', { path });
  }
}
