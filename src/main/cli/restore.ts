import { Problem } from '#core/problem';
import { t } from '#core/translate';
import { backupsOf, restore } from '../engine/use-cases/backups';
import { print, say } from './terminal';

/** With no name, lists the backups. */
export async function restoreCommand(folder: string, name: string | undefined): Promise<void> {
  if (name !== undefined) return restore(folder, name).then(() => say(t('backups.restored')));
  const backups = await backupsOf(folder);
  if (backups.length === 0) throw new Problem('noBackups');
  for (const { name: file, holds } of backups)
    print(`${file}\t${holds ? t('backups.holds', holds) : t('backups.unreadable')}\n`);
}
