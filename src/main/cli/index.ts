#!/usr/bin/env node
import { Argument, Command, Option } from 'commander';
import { SPLIT_NAMES } from '#core/dataset/split';
import type { ModelOptions } from '#core/model/model-options';
import { problemOf } from '#core/problem';
import { REPORT_KINDS, type ReportKind } from '#core/reports/document';
import { explain, languageOfLocale, LANGUAGES, setLanguage, t, type Language } from '#core/translate';
import { version } from '../../../package.json';
import { addExportCommand } from './export';
import { addImportCommand } from './import';
import { measure } from './measure';
import { cmPerPx, discCm, numberBetween, out, shardOf, task, withModelOptions } from './options';
import type { ReportOptions } from './report';
import { print, say } from './terminal';
import { addTrainCommand } from './train';

/** Loaded on demand, so that `measure` starts without the store. */
const projectCommands = (): Promise<typeof import('./project-commands')> => import('./project-commands');

const program = new Command('internode')
  .description(t('help.internode'))
  .configureOutput({ writeOut: print })
  .version(version)
  .addOption(new Option('--language <language>', t('help.language')).choices(LANGUAGES).env('INTERNODE_LANGUAGE'))
  .hook('preAction', (_, command) => {
    const { language, out: file = '' } = command.optsWithGlobals<{ language?: Language; out?: string }>();
    // What a script reads is the same on every machine.
    const isForPeople = /\.(html|xlsx)$/i.test(file);
    setLanguage(language ?? (isForPeople ? languageOfLocale(new Intl.NumberFormat().resolvedOptions().locale) : 'en'));
  });

withModelOptions(program.command('measure'))
  .description(t('help.measure'))
  .argument('<photos...>', t('help.photos'))
  .addOption(task().default('soybean'))
  .addOption(new Option('--labels', t('help.labels')).conflicts('model'))
  .addOption(discCm().conflicts('pxPerCm'))
  .addOption(cmPerPx().conflicts(['pxPerCm', 'discCm']))
  .option('--px-per-cm <scale>', t('help.pxPerCm'), numberBetween(0.01, 100_000))
  .option('--shard <i/n>', t('help.shard'), shardOf)
  .option('--overlays <folder>', t('help.overlays'))
  .addOption(out())
  .action(measure);

program
  .command('sample')
  .description(t('help.sample'))
  .argument('<project>', t('help.project'))
  .action(async (folder: string) => (await projectCommands()).sample(folder));

addImportCommand(program);

withModelOptions(program.command('predict'))
  .description(t('help.predict'))
  .argument('<project>', t('help.project'))
  .action(async (folder: string, options: ModelOptions) => (await projectCommands()).predictCommand(folder, options));

program
  .command('report')
  .description(t('help.report'))
  .argument('<project>', t('help.project'))
  .addArgument(new Argument('<report>', t('help.reportKind')).choices(REPORT_KINDS))
  .option('--source <source>', t('help.source'), 'model')
  .addOption(out())
  .option('--against <run>', t('help.against'), numberBetween(1, 100_000))
  .option('--with-trained', t('help.withTrained'))
  .option('--iou <overlap>', t('models.help.iou'), numberBetween(0.01, 1))
  .option('--min-score <score>', t('models.help.minScore'), numberBetween(0, 1))
  .addOption(new Option('--part <part>', t('models.help.part')).choices(SPLIT_NAMES))
  .action(async (folder: string, kind: ReportKind, options: ReportOptions) =>
    (await import('./report')).report(folder, kind, options),
  );

withModelOptions(program.command('watch'))
  .description(t('help.watch'))
  .argument('<project>', t('help.project'))
  .argument('<folder>', t('help.watched'))
  .addOption(task())
  .addOption(discCm())
  .addOption(cmPerPx())
  .option('--name-pattern <pattern>', t('help.namePattern'))
  .action(async (project: string, folder: string, options: ModelOptions) =>
    (await import('./watch')).watch(project, folder, options),
  );

program
  .command('tags')
  .description(t('help.tags'))
  .argument('<project>', t('help.project'))
  .requiredOption('--out <file.html>', t('help.tagsOut'))
  .option('--cards', t('help.cards'))
  .action(async (folder: string, options: { out: string }) => (await projectCommands()).tags(folder, options));

program
  .command('card')
  .description(t('help.card'))
  .requiredOption('--out <file.html>', t('help.tagsOut'))
  .action(async (options: { out: string }) => (await projectCommands()).card(options));

program
  .command('merge')
  .description(t('help.merge'))
  .argument('<project>', t('help.project'))
  .argument('<others...>', t('help.others'))
  .action(async (folder: string, others: string[]) => (await import('./merge')).merge(folder, others));

program
  .command('restore')
  .description(t('help.restore'))
  .argument('<project>', t('help.project'))
  .argument('[backup]', t('help.backup'))
  .action(async (folder: string, name?: string) => (await import('./restore')).restoreCommand(folder, name));

program
  .command('check')
  .description(t('help.check'))
  .argument('<project>', t('help.project'))
  .action(async (folder: string) => (await projectCommands()).check(folder));

addExportCommand(program);
addTrainCommand(program);

try {
  await program.parseAsync();
} catch (error) {
  const path = error instanceof Error && 'path' in error ? `${String(error.path)}: ` : '';
  say(path + explain(problemOf(error)));
  process.exitCode = 1;
}
