import type english from '../../../resources/translations/en';
import { classTitle, colourOf, COLOURS, type ClassStyle } from '../review/classes';
import { RECALL_STEP, type Tally } from '../scoring/detection-score';
import { t } from '../translate';
import type { DetectionReport, GroupScore, SizeClass } from './detection-report';
import type { Cell, ReportDocument, Table } from './document';

type Column = keyof typeof english.models.columns;
type Title = keyof typeof english.models.tables;

/** Yellow itself is lost on white. */
const DARK_YELLOW = '#a89a00';
const TALLY = ['precision', 'recall', 'f1', 'right', 'missed', 'wrong'] as const satisfies (keyof Tally)[];

function tableOf<Name extends Column>(title: Title, names: readonly Name[], rows: Record<Name, Cell>[]): Table {
  return {
    title: t(`models.tables.${title}`),
    columns: names.map((name: Column) => ({ name, heading: t(`models.columns.${name}`) })),
    rows: rows.map((row) => names.map((name) => row[name])),
  };
}

const groupTable = (title: Title, groups: [string, GroupScore][]): Table =>
  tableOf(
    title,
    ['group', 'photos', 'map', ...TALLY],
    groups.map(([group, score]) => ({ group, ...score })),
  );

export function detectionDocument(
  report: DetectionReport,
  notes: string[],
  styles: readonly ClassStyle[],
): ReportDocument {
  const classes = Object.entries(report.classes).map(([name, score]) => ({ class: name, ...score }));
  const all = { ...report, class: t('models.report.allClasses'), ap: report.map, bestThreshold: null };
  const about = [
    ...notes,
    t(report.photos > 0 ? 'models.report.about' : 'models.report.emptyAdvice', { iou: report.iou }),
    ...(report.nodes ? [t('models.report.aboutNodes')] : []),
  ];
  const lines = classes
    .filter(({ ap }) => ap !== null)
    .map(({ class: label, curve }) => ({
      label: classTitle(label),
      colour: colourOf(styles, label).replace(COLOURS.yellow, DARK_YELLOW),
      points: curve.map((precision, index): [number, number] => [index * RECALL_STEP, precision]),
    }));
  return {
    title: t('models.report.title'),
    notes: about,
    json: { ...report, notes: about },
    tables: [
      tableOf('classes', ['class', 'ap', ...TALLY, 'bestThreshold'], [...classes, all]),
      tableOf('nodes', TALLY, report.nodes ? [report.nodes] : []),
      groupTable(
        'bySize',
        Object.entries(report.bySize).map(([size, score]) => [t(`models.sizes.${size as SizeClass}`), score]),
      ),
      groupTable(
        'byDensity',
        report.byDensity.map(({ least, most, ...score }) => [
          t(least === most ? 'models.report.boxes' : 'models.report.boxRange', { least, most }),
          score,
        ]),
      ),
      groupTable('byTag', Object.entries(report.byTag)),
      tableOf(
        'worst',
        ['photo', 'missed', 'wrong'],
        report.worst.map(({ name, ...counts }) => ({ photo: name, ...counts })),
      ),
    ],
    charts:
      lines.length > 0
        ? [
            {
              kind: 'curves',
              title: t('models.report.curves'),
              x: t('models.columns.recall'),
              y: t('models.columns.precision'),
              lines,
            },
          ]
        : [],
  };
}
