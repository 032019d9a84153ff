import type { ModelOptions } from '#core/model/model-options';
import { Problem } from '#core/problem';
import { checkSentence } from '#core/project-check';
import { reportedError } from '#core/reports/photo-report';
import { checkProject } from '../engine/use-cases/check';
import { Context } from '../engine/use-cases/context';
import { predict } from '../engine/use-cases/predict';
import { checkFree } from '../engine/use-cases/reports/report-output';
import { makeSample } from '../engine/use-cases/sample';
import { inProject, OpenProject } from './in-project';
import { printJson, say, sayProblem, showProgress } from './terminal';

export async function sample(folder: string): Promise<void> {
  if (Context.exists(folder)) throw new Problem('folderNotEmpty', { path: folder });
  const opened = new OpenProject({ folder, ifMissing: 'create' });
  makeSample(opened.context);
  await opened.close();
}

export const predictCommand = (folder: string, options: ModelOptions): Promise<void> =>
  inProject(folder, (context) => predict(context, options));

export async function tags(folder: string, { out, cards }: { out: string; cards?: boolean }): Promise<void> {
  await checkFree(out);
  await inProject(folder, async ({ project }) =>
    (await import('../engine/use-cases/reports/prints')).writeTags(project, out, cards ? 'cardTags' : 'tags'),
  );
}

export async function check(folder: string): Promise<void> {
  const result = await checkProject(folder, { onProgress: showProgress });
  const { problems, ...checked } = result;
  problems.forEach(sayProblem);
  say(checkSentence(result));
  printJson({ ...checked, errors: problems.map(reportedError) });
}

export async function card({ out }: { out: string }): Promise<void> {
  await checkFree(out);
  await (await import('../engine/use-cases/reports/prints')).writeCard(out);
}
