import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stepText } from '#core/history';
import { Project } from '../../src/main/engine/store/project';
import { tagPhotos } from '../../src/main/engine/store/tags';
import { observationReport } from '../../src/main/engine/use-cases/reports/observations';
import { projectReport } from '../../src/main/engine/use-cases/reports/project-report';
import { trialReport } from '../../src/main/engine/use-cases/reports/trial-report';
import { scratchFolders } from '../support/scratch';
import { ACTIONS, openBench, runsOf, writePhotos } from '../support/workbench';

const scratch = scratchFolders();

/** All that a person can read off a project. */
async function reportsOf({ service, folder }) {
  const project = Project.open(folder);
  const reports = [
    ...['model', 'reviewed', 'current'].map((source) => projectReport(project, source)),
    observationReport(project),
    trialReport(project, { kind: 'accuracy', source: 'reviewed' }),
    trialReport(project, { kind: 'varieties', source: 'ruler' }),
  ].map(({ json }) => json);
  project.db.close();
  return JSON.stringify([
    reports,
    service.plants(),
    service.conflicts(),
    service.project().settings,
    service.photos({ from: 0, size: 100 }).rows,
  ]);
}

test('after any run of actions, each undo gives the reports from before its step, and redoing all gives the last', async () => {
  const card = await writePhotos(scratch());
  const other = await openBench(join(scratch(), 'other'), card);
  for (const [name, pick, value] of [
    ['importPhotos', 0, 2],
    ['importSheet', 0, 3],
    ['label', 0, 4],
    ['label', 1, 5],
    ['importPhotos', 4, 5],
  ])
    await ACTIONS[name](other, pick, value);
  await other.service.closeProject();
  const actions = {
    ...ACTIONS,
    merge: ({ service }) => service.mergeFrom({ folder: other.folder }),
    settle: ({ service }, pick, value) =>
      service.settleConflicts({
        ids: service
          .conflicts()
          .map(({ id }) => id)
          .slice(pick % 2),
        keep: ['ours', 'theirs', 'both'][value % 3],
      }),
    rename: ({ service }, pick) =>
      service.renameClass({
        from: service.project().settings.classes[0].name,
        to: `class ${pick} ${performance.now()}`,
      }),
    setUp: ({ service }, pick) => service.changeSettings({ checks: [`V${pick}`] }),
  };
  await fc.assert(
    fc.asyncProperty(runsOf([...Object.keys(actions), 'merge', 'settle'], 10, 20), async (run) => {
      const bench = await openBench(join(scratch(), 'project'), card);
      const { service, events } = bench;
      const states = [await reportsOf(bench)];
      const steps = () => events.filter(({ kind }) => kind === 'history').length;
      for (const [name, pick, value] of [['importPhotos', 0, 1], ...run]) {
        await actions[name](bench, pick, value);
        states[steps()] = await reportsOf(bench);
      }
      for (const state of states.slice(0, -1).reverse()) {
        expect(await service.undo()).not.toBeNull();
        expect(JSON.parse(await reportsOf(bench))).toEqual(JSON.parse(state));
      }
      expect(await service.undo()).toBeNull();
      while (await service.redo());
      expect(JSON.parse(await reportsOf(bench))).toEqual(JSON.parse(states.at(-1)));
      await service.closeProject();
    }),
    { numRuns: 8, endOnFailure: true },
  );
}, 120_000);

test('undo names its step, and leaves alone what another program has changed since', async () => {
  const bench = await openBench(join(scratch(), 'project'), await writePhotos(scratch()));
  const { service, rows, folder } = bench;
  await ACTIONS.importPhotos(bench, 0, 1);
  await ACTIONS.remove(bench, 1, 0);
  await ACTIONS.tag(bench, 0, 7);
  expect(stepText(await service.undo())).toBe('the tags of P1_1.png');
  expect(rows()).toMatchObject([{ tags: [] }, { status: 'deleted' }]);

  await ACTIONS.tag(bench, 0, 8);
  const { db } = Project.open(folder);
  tagPhotos(db, [rows()[0].id], ['outside']);
  db.close();
  await expect(service.undo()).rejects.toThrow('stepOutdated');
  expect(stepText(await service.undo())).toBe('deleting P1_2.png');
  expect(rows()).toMatchObject([{ tags: ['t8', 'outside'] }, { status: 'waiting' }]);
  await service.closeProject();
});
