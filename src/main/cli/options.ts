import { InvalidArgumentError, Option, type Command } from 'commander';
import { DEVICE_WISHES } from '#core/devices';
import { CM_PER_PX, DISC_CM } from '#core/project';
import { SKELETON_METHODS } from '#core/skeleton/build-skeleton';
import { TASKS } from '#core/tasks/task';
import { t } from '#core/translate';
import type { Shard } from '../engine/use-cases/measure';

export function numberBetween(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? NaN : Number(text);
    if (!(value >= least && value <= most)) throw new InvalidArgumentError(t('cli.numberBetween', { least, most }));
    return value;
  };
}

export function shardOf(text: string): Shard {
  const [index, count] = (/^(\d+)\/(\d+)$/.exec(text.trim()) ?? []).slice(1).map(Number);
  if (!(count >= 1 && index <= count)) throw new InvalidArgumentError(t('cli.shard'));
  return { index, count };
}

export const task = (): Option => new Option('--task <task>', t('help.task')).choices(TASKS);
export const discCm = (): Option =>
  new Option('--disc-cm <diameter>', t('help.discCm')).argParser(numberBetween(DISC_CM.least, DISC_CM.most));
export const cmPerPx = (): Option =>
  new Option('--cm-per-px <resolution>', t('help.cmPerPx')).argParser(numberBetween(CM_PER_PX.least, CM_PER_PX.most));
export const out = (): Option => new Option('--out <file>', t('help.out'));

export function withModelOptions(command: Command): Command {
  return command
    .option('--model <file.onnx>', t('help.model'))
    .addOption(new Option('--skeleton <method>', t('help.skeleton')).choices(SKELETON_METHODS).default('default'))
    .option('--min-score <score>', t('help.minScore'), numberBetween(0, 1))
    .addOption(new Option('--device <device>', t('help.device')).choices(DEVICE_WISHES).default('auto'));
}
