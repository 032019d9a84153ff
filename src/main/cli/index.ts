#!/usr/bin/env node
import { Argument, Command, InvalidArgumentError, Option } from 'commander';
import { version } from '../../../package.json';
import { DEVICE_WISHES } from '../../core/devices';
import { problemOf } from '../../core/problem';
import { DISC_CM, TASKS } from '../../core/project';
import { REPORT_KINDS, type ReportKind } from '../../core/reports/document';
import { MEANINGS, tidy } from '../../core/sheets/columns';
import { SKELETON_METHODS } from '../../core/skeleton/build-skeleton';
import { explain, t } from '../../core/translate';
import type { ModelOptions } from '../engine/inference/prepare-model';
import { measure } from './measure';
import type { ImportOptions } from './project-commands';
import { say } from './terminal';

function numberBetween(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? NaN : Number(text);
    if (!(value >= least && value <= most)) throw new InvalidArgumentError(t('cli.numberBetween', { least, most }));
    return value;
  };
}

function withColumn(text: string, columns: Record<string, string> = {}): Record<string, string> {
  const [, heading, meaning = ''] = /^(.+)=(\w+)$/.exec(tidy(text)) ?? [];
  if (!MEANINGS.some((each) => each === meaning))
    throw new InvalidArgumentError(t('cli.columnMeaning', { meanings: MEANINGS.join(', ') }));
  return { ...columns, [heading]: meaning };
}

const task = (): Option => new Option('--task <task>', t('help.task')).choices(TASKS).default('soybean');
const discCm = (): Option =>
  new Option('--disc-cm <diameter>', t('help.discCm')).argParser(numberBetween(DISC_CM.least, DISC_CM.most));
const out = (): Option => new Option('--out <file>', t('help.out'));

function withModelOptions(command: Command): Command {
  return command
    .option('--model <file.onnx>', t('help.model'))
    .addOption(new Option('--skeleton <method>', t('help.skeleton')).choices(SKELETON_METHODS).default('default'))
    .option('--min-score <score>', t('help.minScore'), numberBetween(0, 1))
    .addOption(new Option('--device <device>', t('help.device')).choices(DEVICE_WISHES).default('auto'));
}

/** Loaded on demand, so that `measure` starts without the store. */
const inProject = (): Promise<typeof import('./project-commands')> => import('./project-commands');

const program = new Command('internode').description(t('help.internode')).version(version);

withModelOptions(program.command('measure'))
  .description(t('help.measure'))
  .argument('<photos...>', t('help.photos'))
  .addOption(task())
  .addOption(new Option('--labels', t('help.labels')).conflicts('model'))
  .addOption(discCm().conflicts('pxPerCm'))
  .option('--px-per-cm <scale>', t('help.pxPerCm'), numberBetween(0.01, 100_000))
  .option('--overlays <folder>', t('help.overlays'))
  .addOption(out())
  .action(measure);

program
  .command('sample')
  .description(t('help.sample'))
  .argument('<project>', t('help.project'))
  .action(async (folder: string) => (await inProject()).sample(folder));

program
  .command('import')
  .description(t('help.import'))
  .argument('<project>', t('help.project'))
  .argument('<files...>', t('help.files'))
  .addOption(task())
  .addOption(discCm())
  .option('--column <heading=meaning>', t('help.column'), withColumn)
  .action(async (folder: string, inputs: string[], options: ImportOptions) =>
    (await inProject()).importFiles(folder, inputs, options),
  );

withModelOptions(program.command('predict'))
  .description(t('help.predict'))
  .argument('<project>', t('help.project'))
  .action(async (folder: string, options: ModelOptions) => (await inProject()).predict(folder, options));

program
  .command('report')
  .description(t('help.report'))
  .argument('<project>', t('help.project'))
  .addArgument(new Argument('<report>', t('help.reportKind')).choices(REPORT_KINDS))
  .option('--source <source>', t('help.source'), 'model')
  .addOption(out())
  .action(async (folder: string, kind: ReportKind, options: { source: string; out?: string }) =>
    (await inProject()).report(folder, kind, options),
  );

try {
  await program.parseAsync();
} catch (error) {
  const path = error instanceof Error && 'path' in error ? `${String(error.path)}: ` : '';
  say(path + explain(problemOf(error)));
  process.exitCode = 1;
}
