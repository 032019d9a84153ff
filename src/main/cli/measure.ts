import type { FileProblem } from '#core/project';
import { noticesOf } from '#core/reports/notices';
import { photoDocument, reportedError } from '#core/reports/photo-report';
import { taskOf } from '#core/tasks/definitions';
import { t } from '#core/translate';
import { measureFiles, type MeasureOptions } from '../engine/use-cases/measure';
import { outputTo, say, sayDevice, sayPassedOver, sayProblem, showProgress } from './terminal';

export async function measure(inputs: string[], options: MeasureOptions & { out?: string }): Promise<void> {
  const { write } = await outputTo(options.out);
  const { task, out = '.json' } = options;
  const problems: FileProblem[] = [];
  const onProblem = (problem: FileProblem): void => {
    problems.push(problem);
    sayProblem(problem);
  };
  const { run, photos } = await measureFiles(
    inputs,
    { ...options, isHashed: /\.json$/i.test(out) },
    {
      onPassedOver: sayPassedOver,
      onDevice: sayDevice,
      onProgress: showProgress,
      onProblem,
    },
  );
  await write(
    photoDocument({
      run,
      photos,
      note: options.model || options.labels ? undefined : noticesOf({ task, isSample: false }).join(' ') || undefined,
      errors: problems.map(reportedError),
    }),
  );
  if (taskOf(task).scale === 'ground' && photos.some(({ pxPerCm }) => pxPerCm === null)) say(t('cli.noGround'));
  if (photos.some(({ flags }) => flags.includes('noDiscDiameter'))) say(t('cli.noDiscDiameter'));
  say(
    t('cli.measured', {
      count: photos.length,
      flagged: photos.filter(({ flags }) => flags.length > 0).length,
      failed: problems.length,
    }),
  );
}
