import type { Detection } from '../detection';
import { measure, type Analysis, type Measurement, type ScaleSource, type Size } from '../findings';
import type { Cell, ReportDocument, Table } from './document';
import { t } from '../translate';
import { whyMissing, type Protocol, type Traits } from '../traits/soybean-traits';

/** One photo as `measure` and `report photos` give it. */
export interface PhotoReport extends Size, Measurement {
  file: string;
  detections: Detection[];
  /** These four come only from a project. */
  plant?: string;
  variety?: string | null;
  status?: string;
  excludedFor?: string | null;
}

export interface Report {
  photos: PhotoReport[];
  errors: { file: string; code: string; message: string }[];
  /** Set where the photos are drawn, not real. */
  note?: string;
}

export function photoReport(file: string, analysis: Analysis, source: ScaleSource, protocol: Protocol): PhotoReport {
  const { pxPerCm, flags, plants } = measure(analysis, source, protocol);
  const detections = analysis.detections.map(({ label, score = 1, cx, cy, w, h, angleDeg }) => ({
    label,
    score,
    cx,
    cy,
    w,
    h,
    angleDeg,
  }));
  return { file, width: analysis.width, height: analysis.height, pxPerCm, flags, detections, plants };
}

const TRAIT_COLUMNS = [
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
] as const satisfies (keyof Traits)[];
const PROJECT_COLUMNS = ['plant', 'variety', 'status', 'excludedFor'] as const;

/** Empty means not measured. */
function traitCell(trait: keyof Traits, traits: Traits): Cell {
  const value = traits[trait];
  if (value === null || (Array.isArray(value) && value.length === 0))
    return whyMissing(trait, traits) === 'notApplicable' ? t('missing.notApplicable') : null;
  return Array.isArray(value) ? value.join('; ') : value;
}

/** A row for each plant of each photo. */
function photoTable({ photos, note }: Report): Table {
  const projectColumns = photos.some((photo) => 'plant' in photo) ? PROJECT_COLUMNS : [];
  const columns = [
    ...(['file', ...projectColumns, 'plantInPhoto', 'pxPerCm', 'flags'] as const).map((name) => ({
      name,
      heading: t(`columns.${name}`),
    })),
    ...TRAIT_COLUMNS.map((name) => ({ name, heading: t(`traits.${name}`) })),
    ...(note ? [{ name: 'note', heading: t('columns.note') }] : []),
  ];
  const rows = photos.flatMap((photo) =>
    (photo.plants.length > 0 ? photo.plants : [null]).map((plant, index) => [
      photo.file,
      ...projectColumns.map((column) => photo[column] ?? null),
      plant && index + 1,
      photo.pxPerCm,
      photo.flags.map((flag) => t(`flags.${flag}.name`)).join('; ') || null,
      ...TRAIT_COLUMNS.map((trait) => plant && traitCell(trait, plant.traits)),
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
