import { z } from 'zod';
import { overruleSchema } from '../traits/overrules';
import { boxLabelSchema, correctionSchema, MOST_LABELS, nodeSchema, type Review } from './annotation';

/** The ids that go, and the items that are new or changed, each with its place in the list afterwards. */
const listDelta = <Item extends z.ZodType>(item: Item) =>
  z.object({
    remove: z.array(z.string()).max(MOST_LABELS),
    put: z.array(z.tuple([z.int().min(0), item])).max(MOST_LABELS),
  });
interface ListDelta<Item> {
  remove: string[];
  put: [index: number, item: Item][];
}

const reviewDeltaSchema = z.object({
  nodes: listDelta(nodeSchema),
  boxes: listDelta(boxLabelSchema),
  accepted: z.boolean(),
});
export type ReviewDelta = z.infer<typeof reviewDeltaSchema>;

/** What one step does to a photo. Parts that it leaves alone are absent. */
export const editSchema = z.object({
  photoId: z.uuid(),
  /** Null takes the photo back to unreviewed. */
  review: reviewDeltaSchema.nullable().optional(),
  /** Only names the step. */
  isAccepting: z.boolean().optional(),
  correction: correctionSchema.optional(),
  overrules: z.array(overruleSchema).max(1000).optional(),
  isDeleted: z.boolean().optional(),
  /** Null includes the photo again. */
  excludedFor: z.string().trim().min(1).max(500).nullable().optional(),
});
export type Edit = z.infer<typeof editSchema>;

/** Operations share the items that they leave alone, so those are told by identity. */
function deltaOf<Item extends { id: string }>(before: readonly Item[], after: readonly Item[]): ListDelta<Item> {
  const places = new Map(before.map((item, index) => [item, index]));
  const staying = new Set(after.map(({ id }) => id));
  const put: ListDelta<Item>['put'] = [];
  let last = -1;
  for (const [index, item] of after.entries()) {
    const place = places.get(item) ?? -1;
    if (place > last) last = place;
    else put.push([index, item]);
  }
  return { put, remove: before.flatMap(({ id }) => (staying.has(id) ? [] : id)) };
}

function applied<Item extends { id: string }>(items: readonly Item[], { put, remove }: ListDelta<Item>): Item[] {
  const going = new Set([...remove, ...put.map(([, { id }]) => id)]);
  const kept = items.filter(({ id }) => !going.has(id));
  const result: Item[] = [];
  let next = 0;
  for (const [index, item] of put) {
    while (result.length < index && next < kept.length) result.push(kept[next++]);
    result.push(item);
  }
  return result.concat(kept.slice(next));
}

/** From one state of a photo's review to another. */
export const reviewDelta = (before: Review | null, after: Review | null): ReviewDelta | null =>
  after && {
    nodes: deltaOf(before?.nodes ?? [], after.nodes),
    boxes: deltaOf(before?.boxes ?? [], after.boxes),
    accepted: after.accepted,
  };

export const withDelta = (review: Review | null, delta: ReviewDelta | null): Review | null =>
  delta && {
    nodes: applied(review?.nodes ?? [], delta.nodes),
    boxes: applied(review?.boxes ?? [], delta.boxes),
    accepted: delta.accepted,
  };
