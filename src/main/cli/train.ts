import { Option, type Command } from 'commander';
import { TRAINING_MINUTES } from '#core/model/catalogue';
import { t } from '#core/translate';
import type { ModelsOptions, TrainOptions } from './model-commands';
import { numberBetween } from './options';

export function addTrainCommand(program: Command): void {
  program
    .command('train')
    .description(t('models.help.train'))
    .argument('<project>', t('help.project'))
    .addOption(
      new Option('--minutes <minutes>', t('models.help.minutes'))
        .argParser(numberBetween(TRAINING_MINUTES.least, TRAINING_MINUTES.most))
        .default(TRAINING_MINUTES.usual),
    )
    .option('--python <program>', t('models.help.python'))
    .addOption(new Option('--set-up', t('models.help.setUp')).conflicts('python'))
    .option('--restart', t('models.help.restart'))
    .option('--adopt', t('models.help.adoptIfBetter'))
    .action(async (folder: string, options: TrainOptions) =>
      (await import('./model-commands')).trainCommand(folder, options),
    );

  program
    .command('teach')
    .description(t('teach.help'))
    .argument('<project>', t('help.project'))
    .option('--adopt', t('models.help.adoptIfBetter'))
    .action(async (folder: string, options: { adopt?: boolean }) =>
      (await import('./model-commands')).teachCommand(folder, options),
    );

  program
    .command('models')
    .description(t('models.help.models'))
    .argument('<project>', t('help.project'))
    .option('--add <file.onnx>', t('models.help.add'))
    .option('--compare <name>', t('models.help.compare'))
    .option('--adopt <name>', t('models.help.adopt'))
    .action(async (folder: string, options: ModelsOptions) =>
      (await import('./model-commands')).modelsCommand(folder, options),
    );
}
