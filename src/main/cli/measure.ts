import { Problem } from '../../core/problem';
import type { FileProblem } from '../../core/project';
import { noticesOf } from '../../core/reports/notices';
import { photoDocument, reportedError } from '../../core/reports/photo-report';
import { taskOf } from '../../core/tasks';
import { t } from '../../core/translate';
import { measureFiles, type MeasureOptions } from '../engine/measure-files';
import { findFiles } from '../engine/photos/find-files';
import type { Shard } from './options';
import { outputTo, say, sayDevice, sayPassedOver, sayProblem, showProgress } from './terminal';

export async function measure(
  inputs: string[],
  options: MeasureOptions & { out?: string; shard?: Shard },
): Promise<void> {
  const write = await outputTo(options.out);
  const found = await findFiles(inputs);
  sayPassedOver(found.passedOver.filter((name) => !(options.labels && /\.(xml|json|txt|ya?ml|names)$/i.test(name))));
  if (found.photos.length + found.problems.length === 0) throw new Problem('noPhotos');
  const { task = 'soybean' } = options;
  const problems: FileProblem[] = [];
  const onProblem = (problem: FileProblem): void => {
    problems.push(problem);
    sayProblem(problem);
  };
  const { shard = { index: 0, count: 1 }, out = '.json' } = options;
  const inShard = <Item>(items: Item[]): Item[] =>
    items.filter((_, at) => (at + 1) % shard.count === shard.index % shard.count);
  inShard(found.problems).forEach(onProblem);
  const { run, photos } = await measureFiles(
    inShard(found.photos),
    { ...options, isHashed: /\.json$/i.test(out) },
    {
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
  if (taskOf(task).hasGround && photos.some(({ pxPerCm }) => pxPerCm === null)) say(t('cli.noGround'));
  if (photos.some(({ flags }) => flags.includes('noDiscDiameter'))) say(t('cli.noDiscDiameter'));
  say(
    t('cli.measured', {
      count: photos.length,
      flagged: photos.filter(({ flags }) => flags.length > 0).length,
      failed: problems.length,
    }),
  );
}
