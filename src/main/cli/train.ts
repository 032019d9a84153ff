import type { Command } from 'commander';

export function addTrainCommand(_: Command): void {}
