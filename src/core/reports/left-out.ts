// Until a person accepts a photo, the traits that its flags spoil stay out of a trial's reports, which say so.
import { group } from 'd3-array';
import { median } from '../numbers';
import type { Flag } from '../photo-result';
import { traitName } from '../traits/trait-title';
import { t } from '../translate';
import type { Cell, ReportDocument } from './document';

export type HoldReason = Flag | 'photosDisagree' | 'lanesDiffer';

const any = (): boolean => true;
const isLength = (trait: string): boolean => trait.endsWith('Cm');
const isOfBranches = (trait: string): boolean => /branch|^stems$/i.test(trait);

/** Which traits each reason spoils. With no scale there is no length to leave out, but a reader should know why. */
const SPOILS: Partial<Record<HoldReason, (trait: string) => boolean>> = {
  noPlant: any,
  tooManyShapes: any,
  noDisc: isLength,
  severalDiscs: isLength,
  doubtfulScale: isLength,
  tiltedCamera: (trait) => isLength(trait) || trait.endsWith('Deg'),
  touchingPlants: any,
  cutByFrame: any,
  doubtfulBase: (trait) => isLength(trait) || /nodes$/i.test(trait),
  coveredTip: any,
  blur: any,
  unfamiliar: any,
  draft: any,
  strayNodes: (trait) => trait === 'nodes' || isOfBranches(trait),
  emptyBranch: isOfBranches,
  photosDisagree: any,
  lanesDiffer: any,
};

/** Accepting a photo gives it no scale. */
export const lacksScale = (reason: HoldReason): boolean => ['noDisc', 'severalDiscs', 'doubtfulScale'].includes(reason);

export const spoils = (reason: HoldReason, trait: string): boolean => SPOILS[reason]?.(trait) ?? false;

/** Laying a plant down afresh changes its height by a few percent at most. */
const DISAGREEMENT = 0.1;

/** Which of the heights in one plant's photos are far from the others'. Of two that disagree, both are. */
export function disagreeing(heights: readonly (number | null)[]): boolean[] {
  const known = heights.filter((height) => height !== null);
  const isNear = (a: number, b: number): boolean => Math.abs(a - b) <= DISAGREEMENT * Math.max(a, b);
  const middle = median(known);
  return heights.map(
    (height) =>
      height !== null &&
      known.length > 1 &&
      (known.length === 2 ? !isNear(known[0], known[1]) : !isNear(height, middle)),
  );
}

export interface LeftOut {
  photoId: string;
  photo: string;
  plant: string;
  variety: string | null;
  reasons: HoldReason[];
  traits: string[];
}

const MOST_LISTED = 20;

const reasonsText = (reasons: readonly HoldReason[]): string =>
  reasons
    .map((reason) =>
      t(reason === 'photosDisagree' || reason === 'lanesDiffer' ? `leftOut.${reason}` : `flags.${reason}.name`),
    )
    .join(', ');

export function listOf(photos: readonly LeftOut[]): string {
  const listed = photos.slice(0, MOST_LISTED).map(({ photo, reasons }) => `${photo} (${reasonsText(reasons)})`);
  return [...listed, ...(photos.length > listed.length ? ['…'] : [])].join('; ');
}

export const leftOutNote = (photos: readonly LeftOut[]): string =>
  t('leftOut.note', { count: photos.length, list: listOf(photos) });

/** For a file: says it in a note, in a table of its own, and in the first table, as CSV has nothing else. */
export function withLeftOutTold(report: ReportDocument): ReportDocument {
  const { leftOut = [] } = report;
  if (leftOut.length === 0) return report;
  const [{ columns, rows, ...first }, ...others] = report.tables;
  const [traitAt, varietyAt, plantAt] = ['trait', 'variety', 'plant'].map((wanted) =>
    columns.findIndex(({ name }) => name === wanted),
  );
  const byVariety = group(leftOut, ({ variety }): Cell => (varietyAt < 0 ? null : variety));
  const ofRow = (row: Cell[]): Cell =>
    listOf(
      (byVariety.get(row[varietyAt] ?? null) ?? []).filter(
        ({ plant, traits }) =>
          (row[plantAt] ?? plant) === plant &&
          traits.some((trait) => [trait, traitName(trait)].includes(String(row[traitAt]))),
      ),
    ) || null;
  const table = {
    title: t('leftOut.title'),
    columns: [
      { name: 'file', heading: t('columns.file') },
      ...(['plant', 'variety'] as const).map((name) => ({ name, heading: t(`statistics.${name}`) })),
      { name: 'flags', heading: t('columns.flags') },
      { name: 'traits', heading: t('leftOut.traits') },
    ],
    rows: leftOut.map(({ photo, plant, variety, reasons, traits }) => [
      photo,
      plant,
      variety,
      reasonsText(reasons),
      traits.map(traitName).join(', '),
    ]),
  };
  return {
    ...report,
    notes: [...report.notes, leftOutNote(leftOut)],
    tables: [
      {
        ...first,
        columns: [...columns, { name: 'leftOut', heading: t('leftOut.title') }],
        rows: rows.map((row) => [...row, ofRow(row)]),
      },
      ...others,
      table,
    ],
  };
}
