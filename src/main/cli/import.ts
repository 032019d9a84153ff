import { InvalidArgumentError, Option, type Command } from 'commander';
import { IF_LABELLED, importChoicesSchema, type ImportChoices } from '#core/dataset/label-import';
import { MEANINGS, tidy } from '#core/sheets/columns';
import { t } from '#core/translate';
import type { ImportOptions } from './import-files';
import { cmPerPx, discCm, task, withModelOptions } from './options';

function withColumn(text: string, columns: Record<string, string> = {}): Record<string, string> {
  const [, heading, meaning = ''] = /^(.+)=(\w+)$/.exec(tidy(text)) ?? [];
  if (!MEANINGS.some((each) => each === meaning))
    throw new InvalidArgumentError(t('cli.columnMeaning', { meanings: MEANINGS.join(', ') }));
  return { ...columns, [heading]: meaning };
}

function withClass(text: string, classes: ImportChoices['classes'] = []): ImportChoices['classes'] {
  const [, from, to = ''] = /^(.+)=(.*)$/.exec(text.normalize()) ?? [];
  const parsed = importChoicesSchema.shape.classes.safeParse([...classes, [from?.trim(), to.trim() || null]]);
  if (!parsed.success) throw new InvalidArgumentError(t('dataset.cli.class'));
  return parsed.data;
}

export function addImportCommand(program: Command): void {
  const command = withModelOptions(program.command('import'));
  for (const option of command.options) option.implies({ predict: true });
  command
    .description(t('help.import'))
    .argument('<project>', t('help.project'))
    .argument('<files...>', t('help.files'))
    .addOption(task())
    .addOption(discCm())
    .addOption(cmPerPx())
    .option('--predict', t('help.predictOnImport'))
    .option('--class <from=to>', t('dataset.help.class'), withClass)
    .addOption(new Option('--if-labelled <choice>', t('dataset.help.ifLabelled')).choices(IF_LABELLED))
    .option('--tag <word>', t('dataset.help.tag'), (word: string, words: string[] = []) => [...words, word])
    .option('--column <heading=meaning>', t('help.column'), withColumn)
    .option('--name-pattern <pattern>', t('help.namePattern'))
    .action(async (folder: string, inputs: string[], options: ImportOptions) =>
      (await import('./import-files')).importFiles(folder, inputs, options),
    );
}
