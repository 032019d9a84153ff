import type { Command } from 'commander';

export function addExportCommand(_: Command): void {}
