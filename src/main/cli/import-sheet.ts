import { problemOf } from '../../core/problem';
import { t } from '../../core/translate';
import { fileByCodes } from '../engine/jobs/file-by-codes';
import type { FoundFile } from '../engine/photos/find-files';
import { storePlan } from '../engine/store/plan';
import type { Project } from '../engine/store/project';
import { say, sayPassedOver, sayProblem, showProgress } from './terminal';

export async function importSheet(
  project: Project,
  { path, name }: FoundFile,
  columns: Record<string, string>,
  isNamed: boolean,
): Promise<void> {
  try {
    const sheets = await (await import('../engine/sheets/sheet-file')).readSheetFile(path, columns);
    const changes = storePlan(
      project,
      sheets.flatMap(({ plants }) => plants),
    );
    const unread = sheets.flatMap((sheet) => sheet.unread);
    say(`${name}: ${t('cli.sheetDone', { ...changes })}`);
    for (const column of sheets.flatMap(({ mayCountMainStem }) => mayCountMainStem))
      say(`${name}: ${t('cli.branchesAssumed', { column })}`);
    await fileByCodes(project, showProgress);
    if (unread.length > 0) say(`${name}: ${t('cli.unreadColumns', { names: unread.join(', ') })}`);
  } catch (error) {
    const problem = problemOf(error);
    // A folder of photos may hold any spreadsheet.
    if (!isNamed && (problem.code === 'sheetHeadings' || problem.code === 'sheetIsReport')) sayPassedOver([name]);
    else sayProblem({ file: name, problem });
  }
}
