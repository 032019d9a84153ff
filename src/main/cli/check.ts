import { checkSentence } from '../../core/project-check';
import { reportedError } from '../../core/reports/photo-report';
import { checkProject } from '../engine/safety/check-project';
import { Project } from '../engine/store/project';
import { printJson, say, sayProblem, showProgress } from './terminal';

export async function check(folder: string): Promise<void> {
  const project = Project.open(folder);
  const result = await checkProject(project, { onProgress: showProgress }).finally(() => project.db.close());
  const { problems, ...checked } = result;
  problems.forEach(sayProblem);
  say(checkSentence(result));
  printJson({ ...checked, errors: problems.map(reportedError) });
}
