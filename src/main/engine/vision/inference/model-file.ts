import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { dirname, join, parse } from 'node:path';
import type { ZodType } from 'zod';
import {
  detectorDescription,
  finderDescription,
  type DetectorDescription,
  type FinderDescription,
} from '#core/model/description';
import type { Familiarity } from '#core/model/familiarity';
import { metadataEntry, onnxFacts, type OnnxFacts } from '#core/model/onnx-facts';
import { describeYolo, type YoloDescription } from '#core/model/yolo-description';
import { outcomeOf, Problem, problemOf } from '#core/problem';
import { FINDER_MODEL } from '../../files/installation';
import { readLabelText } from '../../files/labels/label-text';

/** Keys of a file's metadata. A fine-tuned soybean detector carries its own plant finder, so a model stays one file. */
const [DESCRIPTION_KEY, FINDER_KEY, FAMILIARITY_KEY] = ['internode', 'internode.finder', 'internode.familiarity'];
const MOST_MEGABYTES = 1000;

export type AnyDetector = DetectorDescription | YoloDescription;

export interface ModelFile<Description> {
  path: string;
  bytes: Buffer;
  description: Description;
}

async function readOnnx(path: string): Promise<{ bytes: Buffer; facts: OnnxFacts }> {
  try {
    if ((await stat(path)).size > MOST_MEGABYTES * 1e6) throw new Problem('fileTooLarge', { limit: MOST_MEGABYTES });
    const bytes = await readFile(path);
    return { bytes, facts: onnxFacts(bytes) };
  } catch (error) {
    const { code } = problemOf(error);
    if (code === 'missing') throw new Problem('modelMissing', { path });
    throw code === 'unexpected' ? new Problem('modelNotOnnx', { path }) : error;
  }
}

async function described<Description>(
  path: string,
  facts: OnnxFacts,
  schema: ZodType<Description>,
): Promise<Description> {
  const outcome = await outcomeOf(() => {
    const { [DESCRIPTION_KEY]: description = '', [FAMILIARITY_KEY]: known } = facts.metadata;
    return schema.parse({
      ...(JSON.parse(description) as object),
      familiarity: known && (JSON.parse(known) as unknown),
    });
  });
  if ('problem' in outcome) throw new Problem('modelDescription', { path });
  return outcome.value;
}

async function namesBeside(path: string): Promise<readonly string[]> {
  const { readClassLines, readDataYaml } = await import('#core/formats/class-list');
  const { name } = parse(path);
  for (const list of [`${name}.txt`, `${name}.names`, `${name}.yaml`, 'classes.txt', 'data.yaml']) {
    const file = join(dirname(path), list);
    if (!existsSync(file)) continue;
    const text = await readLabelText(file);
    return ((list.endsWith('.yaml') ? readDataYaml(text) : readClassLines(text))?.classNames ?? []).filter(Boolean);
  }
  return [];
}

/** One of ours, or a YOLO. Names from a list beside the file go into its bytes, so that its hash and its copies have them. */
export async function readDetector(path: string): Promise<ModelFile<AnyDetector>> {
  const { bytes, facts } = await readOnnx(path);
  if (facts.metadata[DESCRIPTION_KEY] !== undefined)
    return { path, bytes, description: await described(path, facts, detectorDescription) };
  if (facts.metadata.names !== undefined) return { path, bytes, description: describeYolo(facts, path) };
  const names = JSON.stringify(await namesBeside(path));
  return {
    path,
    bytes: Buffer.concat([bytes, metadataEntry('names', names)]),
    description: describeYolo({ ...facts, metadata: { ...facts.metadata, names } }, path),
  };
}

/** The one that a detector carries, or else the shipped one. */
export async function readFinder(detector?: string): Promise<ModelFile<FinderDescription>> {
  const carried = detector && (await readOnnx(detector)).facts.metadata[FINDER_KEY];
  const bytes = carried ? Buffer.from(carried, 'base64') : (await readOnnx(FINDER_MODEL)).bytes;
  const path = carried ? detector : FINDER_MODEL;
  return { path, bytes, description: await described(path, onnxFacts(bytes), finderDescription) };
}

export const withFinder = (detector: Buffer, finder: Buffer): Buffer =>
  Buffer.concat([detector, metadataEntry(FINDER_KEY, finder.toString('base64'))]);

export const withDescription = (graph: Uint8Array, description: DetectorDescription): Buffer =>
  Buffer.concat([graph, metadataEntry(DESCRIPTION_KEY, JSON.stringify(description))]);

export const withFamiliarity = (detector: Buffer, familiarity: Familiarity | undefined): Buffer =>
  familiarity ? Buffer.concat([detector, metadataEntry(FAMILIARITY_KEY, JSON.stringify(familiarity))]) : detector;
