import { InvalidArgumentError, type Command } from 'commander';
import { MEANINGS, tidy } from '../../core/sheets/columns';
import { t } from '../../core/translate';
import type { ImportOptions } from './import-files';
import { discCm, task } from './options';

function withColumn(text: string, columns: Record<string, string> = {}): Record<string, string> {
  const [, heading, meaning = ''] = /^(.+)=(\w+)$/.exec(tidy(text)) ?? [];
  if (!MEANINGS.some((each) => each === meaning))
    throw new InvalidArgumentError(t('cli.columnMeaning', { meanings: MEANINGS.join(', ') }));
  return { ...columns, [heading]: meaning };
}

export function addImportCommand(program: Command): void {
  program
    .command('import')
    .description(t('help.import'))
    .argument('<project>', t('help.project'))
    .argument('<files...>', t('help.files'))
    .addOption(task())
    .addOption(discCm())
    .option('--column <heading=meaning>', t('help.column'), withColumn)
    .option('--name-pattern <pattern>', t('help.namePattern'))
    .action(async (folder: string, inputs: string[], options: ImportOptions) =>
      (await import('./import-files')).importFiles(folder, inputs, options),
    );
}
