import { InvalidArgumentError, Option, type Command } from 'commander';
import { MOST_COPIES, OPERATIONS, type Operation } from '#core/dataset/augment';
import { GROUPINGS, MOST_SEED, parseRatio, type SplitPlan } from '#core/dataset/split';
import { FORMAT_NAMES } from '#core/formats/label-file';
import { t } from '#core/translate';
import type { ExportOptions } from './export-files';

function ratio(text: string): SplitPlan['ratio'] {
  const parsed = parseRatio(text);
  if (!parsed) throw new InvalidArgumentError(t('dataset.cli.ratio'));
  return parsed;
}

const wholeUpTo =
  (most: number) =>
  (text: string): number => {
    if (!/^\d+$/.test(text) || Number(text) > most) throw new InvalidArgumentError(t('dataset.cli.whole', { most }));
    return Number(text);
  };

function operations(text: string): Operation[] {
  const names = text.split(',').map((name) => name.trim());
  const known = OPERATIONS.filter((name) => names.includes(name));
  if (known.length < new Set(names).size)
    throw new InvalidArgumentError(t('dataset.cli.operations', { names: OPERATIONS.join(', ') }));
  return known;
}

export function addExportCommand(program: Command): void {
  program
    .command('export')
    .description(t('dataset.help.export'))
    .argument('<project>', t('help.project'))
    .addOption(new Option('--format <format>', t('dataset.help.format')).choices(FORMAT_NAMES).makeOptionMandatory())
    .requiredOption('--out <folder>', t('dataset.help.out'))
    .option('--split [train:test:validation]', t('dataset.help.split'), ratio)
    .option('--seed <number>', t('dataset.help.seed'), wholeUpTo(MOST_SEED))
    .addOption(new Option('--group-by <unit>', t('dataset.help.groupBy')).choices(GROUPINGS))
    .option('--augment <copies>', t('dataset.help.augment'), wholeUpTo(MOST_COPIES), 0)
    .option('--operations <list>', t('dataset.help.operations', { names: OPERATIONS.join(',') }), operations)
    .option('--unreviewed', t('dataset.help.unreviewed'))
    .action(async (folder: string, options: ExportOptions) =>
      (await import('./export-files')).exportFiles(folder, options),
    );
}
