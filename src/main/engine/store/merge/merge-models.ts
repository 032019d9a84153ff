import { planKey, planSchema } from '#core/dataset/split';
import type { Merger, Row } from './merger';

type OfPhoto = Row & { photo_id: string };

function copyForPhotos(merger: Merger, table: string, rows: OfPhoto[], changes: Row = {}): void {
  for (const row of rows)
    if (merger.ids.has(row.photo_id))
      merger.copy(table, { ...row, ...changes, photo_id: merger.ids.get(row.photo_id) });
}

/** Their models come with what they trained on, so that no score counts those plants. None is adopted. */
export function mergeModels(merger: Merger, atHand: ReadonlySet<string>): void {
  for (const model of merger.theirs.all<Row & { hash: string }>('SELECT * FROM models'))
    merger.copy('models', {
      ...model,
      adopted_at: null,
      deleted_at: atHand.has(model.hash) ? model.deleted_at : model.created_at,
    });
  copyForPhotos(merger, 'model_photos', merger.theirs.all('SELECT * FROM model_photos'));
}

/** Their photos keep their parts in each of their splits, unless ours has placed them. Our own split stays the project's. */
export function mergeSplits(merger: Merger): void {
  type Split = Row & { id: string; plan: string; turn: number };
  const sql = 'SELECT * FROM splits WHERE deleted_at IS NULL';
  const keyOf = ({ plan }: Split): string => planKey(planSchema.parse(JSON.parse(plan)));
  const [ours, theirs] = [merger.ours.all<Split>(sql), merger.theirs.all<Split>(sql)];
  const behindOurs = Math.min(0, ...ours.map(({ turn }) => turn)) - Math.max(...theirs.map(({ turn }) => turn)) - 1;
  for (const split of theirs) {
    const known = ours.find((own) => keyOf(own) === keyOf(split));
    if (!known) merger.copy('splits', { ...split, turn: split.turn + behindOurs });
    const parts = merger.theirs.all<OfPhoto>('SELECT * FROM split_parts WHERE split_id = ?', split.id);
    copyForPhotos(merger, 'split_parts', parts, { split_id: known?.id ?? split.id });
  }
}
