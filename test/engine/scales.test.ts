import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { reviewDelta } from '#core/annotation/edits';
import { accept } from '#core/annotation/operations';
import { traitsOfValues } from '#core/pixel-values';
import { spoils } from '#core/reports/left-out';
import { createService } from '../../src/main/engine/use-cases/window/service';
import { copyFolder } from '../support/copy-folder';
import { internode } from '../support/internode';
import { scratchFolders } from '../support/scratch';
import { writeSpoilt } from '../support/spoilt';
import { runsOf } from '../support/workbench';
import { writeFileSync } from 'node:fs';

const scratch = scratchFolders();

test('a later batch with another disc leaves the earlier alone, and importing photos again corrects theirs', async () => {
  const [card, project] = [scratch(), scratch()];
  await writeSpoilt(card, { 'a/P1.jpg': 'clean', 'b/P2.jpg': 'clean' });
  const heights = () => internode('report', project, 'photos').photos.map(({ plants }) => plants[0].traits.heightCm);
  internode('import', project, join(card, 'a'), '--disc-cm', '4', '--predict');
  const [first] = heights();
  expect(internode('import', project, join(card, 'b'), '--disc-cm', '5', '--predict').stderr).toContain(
    'Earlier ones keep theirs',
  );
  expect(heights()).toEqual([first, expect.closeTo(1.25 * first, -0.3)]);
  internode('import', project, join(card, 'a'), '--disc-cm', '5');
  expect(heights()[0]).toBeCloseTo(1.25 * first, 1);
});

test('after any run of actions, a photo’s height is in the variety report or named as left out, and a new disc has changed none', async () => {
  const [card, template] = [scratch(), scratch()];
  const kinds = [
    'clean',
    'clean',
    'withLid',
    'clean',
    'a coin and no disc',
    'the tip out of frame',
    'tape over the base',
  ];
  await writeSpoilt(card, Object.fromEntries(kinds.map((kind, at) => [`P${at}.jpg`, kind])));
  writeFileSync(join(card, 'plan.csv'), `plant,variety\n${kinds.map((_, at) => `P${at},A`).join('\n')}`);
  internode('import', template, card, '--disc-cm', '5', '--predict');

  await fc.assert(
    fc.asyncProperty(runsOf(['accept', 'exclude', 'pick', 'newDisc', 'undo', 'redo'], 5, 15), async (run) => {
      const [folder, service] = [scratch(), createService(() => undefined)];
      copyFolder(template, folder);
      await service.openProject({ folder, ifMissing: 'fail' });
      const rows = () => service.photos({ from: 0, size: 100 }).rows;
      const scaled = (row) => traitsOfValues(row.values, row, service.project().settings);
      // Its neighbours have told the disc from the lid.
      expect(scaled(rows()[2]).pxPerCm).toBeCloseTo(scaled(rows()[1]).pxPerCm, 0);
      for (const [name, pick, value] of run) {
        const { id, prediction, review, correction } = service.photo(rows()[pick % kinds.length].id);
        const edit = (change) => service.edit([{ photoId: id, ...change }]);
        const before = rows().map((row) => scaled(row).pxPerCm);
        if (name === 'accept') edit({ review: reviewDelta(review, accept({ ...prediction, accepted: false })) });
        else if (name === 'exclude') edit({ excludedFor: value % 2 ? 'torn' : null });
        else if (name === 'pick') edit({ correction: { ...correction, disc: prediction.marks.discs[0] } });
        else if (name === 'newDisc') service.changeScaleForNew({ discCm: 1 + value });
        else await service[name]();
        if (name === 'newDisc') expect(rows().map((row) => scaled(row).pxPerCm)).toEqual(before);

        const { tables, leftOut = [] } = await service.trialReport({
          request: { kind: 'varieties', source: 'model' },
          traits: ['heightCm'],
        });
        const counting = rows().filter(({ status }) => status !== 'excluded');
        const held = counting.filter(
          (row) =>
            !scaled(row).pxPerCm ||
            (row.status !== 'accepted' && scaled(row).flags.some((flag) => spoils(flag, 'heightCm'))),
        );
        expect(leftOut.filter(({ traits }) => traits.includes('heightCm')).map(({ photoId }) => photoId)).toEqual(
          held.map((row) => row.id),
        );
        const plants = tables[0].rows[0][tables[0].columns.findIndex((column) => column.name === 'plants')];
        expect(plants).toBe(counting.length - held.length);
      }
      await service.closeProject();
    }),
    { numRuns: 10, endOnFailure: true },
  );
});
