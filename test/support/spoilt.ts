import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { clean, KNOWN_KINDS } from '../../bench/spoilt/kinds';
import { Scene } from '../../bench/spoilt/scene';

/** A white lid of 6.2 cm, which the pods cannot tell from the disc. */
const withLid = (scene) => scene.round(scene.freePlace(), 6.2, '#eee').withDisc().picture();
const KINDS = { clean, withLid, ...KNOWN_KINDS };

/** Writes one drawn plant under each name, spoilt in that name's way, and gives its true height. */
export async function writeSpoilt(folder, kindsByName, seed = 900_031) {
  const copy = await Scene.copier(seed);
  for (const [variant, [name, kind]] of Object.entries(kindsByName).entries()) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    await KINDS[kind](copy(variant)).jpeg().toFile(join(folder, name));
  }
  return copy(0).heightCm;
}
