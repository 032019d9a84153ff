import { NOTES, type Tally } from '../formats/notes';
import { t } from '../translate';
import type { ExportResult } from './export-request';
import type { ImportResult, LabelPreview } from './label-import';
import { SPLIT_NAMES, type SplitPlan } from './split';

// What an import or an export did, in the same words in the window and on the command line.

const noteSentences = (notes: Tally): string[] =>
  NOTES.flatMap((name) => (notes[name] ? t(`dataset.notes.${name}`, { count: notes[name] }) : []));

export function previewSentences({ photos, notes }: LabelPreview): string[] {
  const facts = (['empty', 'scored', 'unlabelled', 'copies'] as const).filter((fact) => photos[fact] > 0);
  return [...facts.map((fact) => t(`dataset.found.${fact}`, { count: photos[fact] })), ...noteSentences(notes)];
}

export function importSentences({ photos, shapes, leftOut, newClasses }: ImportResult): string[] {
  const counts = { ...photos, leftOut };
  const facts = (['accepted', 'edited', 'predicted', 'replaced', 'same', 'kept', 'leftOut'] as const).filter(
    (fact) => counts[fact] > 0,
  );
  return [
    t('dataset.imported.shapes', { count: shapes }),
    ...facts.map((fact) => t(`dataset.imported.${fact}`, { count: counts[fact] })),
    ...(newClasses.length > 0 ? [t('dataset.imported.newClasses', { names: newClasses.join(', ') })] : []),
  ];
}

export const planWords = ({ ratio, seed, groupBy }: SplitPlan) => ({
  ratio: ratio.join(':'),
  seed,
  unit: t(`dataset.units.${groupBy}`),
});

export function exportSentences(result: ExportResult): string[] {
  const { folder, photos, shapes, plan, parts, copies, unreviewed, notes } = result;
  const empty = SPLIT_NAMES.filter((part, at) => plan && plan.ratio[at] > 0 && parts?.[part] === 0);
  return [
    t('dataset.exported.photos', { count: photos, shapes: t('dataset.shapes', { count: shapes }), folder }),
    plan && t('dataset.exported.parts', { ...parts, ...planWords(plan) }),
    ...empty.map((part) => t('dataset.exported.emptyPart', { part: t(`dataset.parts.${part}`) })),
    copies > 0 && t('dataset.exported.copies', { count: copies }),
    unreviewed > 0 && t('dataset.exported.unreviewed', { count: unreviewed }),
    ...noteSentences(notes),
  ].filter((sentence) => typeof sentence === 'string');
}
