import { manifestSchema, type Manifest } from '#core/dataset/manifest';
import { parseJson } from '#core/formats/json';
import { outcomeOf } from '#core/problem';
import { readLabelText } from './label-text';

/** Nothing, if the file is missing or is another program's. */
export async function readManifest(path: string): Promise<Manifest | undefined> {
  const read = await outcomeOf(async () => manifestSchema.parse(parseJson(await readLabelText(path))));
  return 'value' in read ? read.value : undefined;
}
