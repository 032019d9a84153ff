import type { Detection } from '../detection';
import type { Path } from '../geometry/path';
import { measure, type Measurement, type TraitValues } from '../measurement';
import type { PhotoResult, Size } from '../photo-result';
import type { FileProblem } from '../project';
import type { ResultsRun } from '../results-file';
import type { Disc, ScaleMarks } from '../scale/marks';
import type { ScaleSource } from '../scale/scale';
import type { DensityMap } from '../tasks/density';
import type { Classes } from '../traits/counted-traits';
import { overruleText, type Overrule } from '../traits/overrules';
import { whyMissing, type Plant, type Protocol } from '../traits/soybean-traits';
import { traitName } from '../traits/trait-title';
import { explain, t } from '../translate';
import type { Cell, ReportDocument, Table } from './document';

/** One photo as `measure` and `report photos` give it. */
export interface PhotoReport extends Size, Pick<Measurement, 'pxPerCm' | 'flags'> {
  file: string;
  detections: Detection[];
  /** A counted photo has one, with no stems. Where a project's photo is of several plants, each has its own name. */
  plants: (Partial<Plant> & {
    stems: Path[];
    traits: TraitValues;
    plant?: string | null;
    variety?: string | null;
    overrules?: Overrule[];
  })[];
  density?: DensityMap;
  /** With each plant's `podNodes`, what `import` needs to take a result of `measure` as a prediction. */
  sha256?: string;
  marks?: ScaleMarks;
  /** The one that the scale was taken from. */
  disc?: Disc;
  /** These come only from a project. */
  plant?: string;
  variety?: string | null;
  status?: string;
  excludedFor?: string | null;
  tags?: string[];
}

export interface Report {
  /** From `measure` with a model. */
  run?: ResultsRun;
  photos: PhotoReport[];
  errors: { file: string; code: string; message: string }[];
  /** Set where the photos are drawn, or a class is not to be trusted. */
  note?: string;
}

export function photoReport(
  file: string,
  result: PhotoResult,
  source: ScaleSource,
  protocol: Protocol & Classes,
): PhotoReport {
  const measurement = measure(result, source, protocol);
  const detections = result.detections.map(({ label, score = 1, cx, cy, w, h, angleDeg }) => ({
    label,
    score,
    cx,
    cy,
    w,
    h,
    angleDeg,
  }));
  const { width, height, marks } = result;
  const { pxPerCm, flags } = measurement;
  const disc = measurement.disc ?? (flags.includes('severalDiscs') ? 'several' : 'none');
  const values =
    measurement.kind === 'skeleton'
      ? { plants: measurement.plants }
      : { plants: [{ stems: [], traits: measurement.traits }], density: measurement.density };
  return {
    file,
    width,
    height,
    pxPerCm,
    flags,
    disc,
    ...(result.kind === 'skeleton' && { marks }),
    detections,
    ...values,
  };
}

const SOYBEAN_COLUMNS = [
  'heightCm',
  'nodes',
  'stems',
  'branches',
  'mainStemNodes',
  'mainStemLengthCm',
  'meanInternodeCm',
  'meanBranchAngleDeg',
  'plantType',
  'pods',
  'lowestPodHeightCm',
  'effectiveBranches',
  'internodeLengthsCm',
  'branchLengthsCm',
  'branchAnglesDeg',
  'heightPx',
  'mainStemLengthPx',
];
const PROJECT_COLUMNS = ['plant', 'variety', 'status', 'excludedFor'] as const;

/** Empty means not measured. */
function traitCell(trait: string, { traits, overrules }: PhotoReport['plants'][number]): Cell {
  if (overrules?.some((each) => each.trait === trait && each.value === null)) return t('missing.voided');
  const value = Object.hasOwn(traits, trait) ? (traits[trait] ?? null) : null;
  if (value === null || (Array.isArray(value) && value.length === 0))
    return whyMissing(trait, traits) === 'notApplicable' ? t('missing.notApplicable') : null;
  return Array.isArray(value) ? value.join('; ') : value;
}

/** A row for each plant of each photo. */
function photoTable({ photos, note }: Report): Table {
  const projectColumns = photos.some((photo) => 'plant' in photo) ? PROJECT_COLUMNS : [];
  const counted = photos.flatMap(({ plants }) =>
    plants.flatMap(({ stems, traits }) => (stems.length === 0 ? Object.keys(traits) : [])),
  );
  const traits = counted.length > 0 ? [...new Set(counted)] : SOYBEAN_COLUMNS;
  const isOverruled = photos.some(({ plants }) => plants.some(({ overrules }) => overrules));
  const hasDoubt = counted.length === 0;
  const columns = [
    ...(['file', ...projectColumns, 'plantInPhoto', 'pxPerCm', 'flags'] as const).map((name) => ({
      name,
      heading: t(`columns.${name}`),
    })),
    ...traits.map((name) => ({ name, heading: traitName(name) })),
    ...(hasDoubt ? [{ name: 'doubt', heading: t('columns.doubt') }] : []),
    ...(isOverruled ? [{ name: 'overruled', heading: t('columns.overruled') }] : []),
    ...(note ? [{ name: 'note', heading: t('columns.note') }] : []),
  ];
  const rows = photos.flatMap((photo) =>
    (photo.plants.length > 0 ? photo.plants : [null]).map((plant, index) => [
      photo.file,
      ...projectColumns.map((column) =>
        (column === 'plant' || column === 'variety') && plant?.[column] !== undefined
          ? plant[column]
          : (photo[column] ?? null),
      ),
      plant && index + 1,
      photo.pxPerCm,
      photo.flags.map((flag) => t(`flags.${flag}.name`)).join('; ') || null,
      ...traits.map((trait) => plant && traitCell(trait, plant)),
      ...(hasDoubt ? [plant?.doubt ?? null] : []),
      ...(isOverruled ? [plant?.overrules?.map(overruleText).join('; ') ?? null] : []),
      ...(note ? [note] : []),
    ]),
  );
  return { title: t('sheets.photos'), columns, rows };
}

export function photoDocument(report: Report): ReportDocument {
  const problems = {
    title: t('sheets.problems'),
    columns: (['file', 'problem'] as const).map((name) => ({ name, heading: t(`columns.${name}`) })),
    rows: report.errors.map(({ file, message }) => [file, message]),
  };
  return {
    title: t('sheets.photos'),
    notes: report.note ? [report.note] : [],
    json: report,
    tables: [photoTable(report), problems],
    charts: [],
  };
}

export const reportedError = ({ file, problem }: FileProblem): Report['errors'][number] => ({
  file,
  code: problem.code,
  message: explain(problem),
});
