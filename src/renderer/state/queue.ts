import { create } from 'zustand';
import type { Flag } from '#core/photo-result';
import type { PhotoRow, PhotoStatus } from '#core/project';
import { priorityIn, useSession } from './session';

export interface Filter {
  search: string;
  status: PhotoStatus | 'unreviewed' | null;
  variety: string | null;
  flag: Flag | null;
  /** Only these photos, such as a plant's. */
  only: readonly string[] | null;
  order: 'doubt' | 'name';
}

interface Queue extends Filter {
  /** The photos that pass the filter, in order. Edits do not reorder it, so a photo stays put while it is worked on. */
  ids: string[];
  view: 'canvas' | 'grid' | 'ends';
  /** The photos that the quick pass shows. */
  page: string[];
  pageShownAt: number;
  /** Ticked in the grid. */
  ticked: ReadonlySet<string>;
}

export const NO_FILTER = { search: '', status: null, variety: null, flag: null, only: null };
export const useQueue = create<Queue>(() => ({
  ...NO_FILTER,
  order: 'doubt',
  ids: [],
  view: 'canvas',
  page: [],
  pageShownAt: 0,
  ticked: new Set(),
}));

const naturally = new Intl.Collator(undefined, { numeric: true }).compare;

export const isUnreviewed = ({ status }: PhotoRow): boolean => status === 'predicted' || status === 'edited';

export function refreshQueue(filter: Partial<Filter> = {}): void {
  const session = useSession.getState();
  const { search, status, variety, flag, only, order, ticked } = { ...useQueue.getState(), ...filter };
  const wanted = search.trim().toLowerCase();
  const chosen = only && new Set(only);
  const passes = (row: PhotoRow): boolean =>
    (status === null
      ? row.status !== 'deleted'
      : status === 'unreviewed'
        ? isUnreviewed(row)
        : row.status === status) &&
    (chosen === null || chosen.has(row.id)) &&
    (variety === null || row.variety === variety) &&
    (flag === null || priorityIn(session, row).flags.includes(flag)) &&
    (wanted === '' ||
      [row.name, row.plantName, row.variety, ...row.tags].some((text) => text?.toLowerCase().includes(wanted)));
  const ids = [...(session.rows?.values() ?? [])]
    .filter(passes)
    .map((row) => ({ row, weight: order === 'doubt' ? priorityIn(session, row).weight : 0 }))
    .sort((a, b) => b.weight - a.weight || (order === 'name' ? naturally(a.row.name, b.row.name) : 0))
    .map(({ row }) => row.id);
  useQueue.setState({ ...filter, ids, ticked: new Set(ticked.size > 0 ? ids.filter((id) => ticked.has(id)) : []) });
}
