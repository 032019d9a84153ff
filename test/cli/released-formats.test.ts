// The fixtures were made with 0.3.0: drawn photos, edited in its window. The JSON beside each is what 0.3.0 then reported.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI } from '../../bench/command-line';
import { openConflicts } from '../../src/main/engine/store/merge/conflicts';
import { Project } from '../../src/main/engine/store/project';
import { datasetPhotos, storedParts } from '../../src/main/engine/store/splits';
import { summarise } from '../../src/main/engine/use-cases/dataset/summarise';
import { storedProject } from '../projects';
import { scratchFolders } from '../scratch';
import { internode } from './internode';

const scratch = scratchFolders();

test.each(['6-trial', '6-quadrats'])('a project of format %s opens with everything as it was', (name) => {
  const folder = storedProject(name, scratch());
  const was = JSON.parse(readFileSync(join(import.meta.dirname, '..', 'fixtures', `format-${name}.json`), 'utf8'));
  for (const [line, report] of Object.entries(was.reports))
    expect(
      JSON.parse(execFileSync(process.execPath, [CLI, 'report', folder, ...line.split(' ')], { stdio: 'pipe' })),
      line,
    ).toMatchObject(report);
  expect(internode('models', folder).models.filter(({ origin }) => origin !== 'shipped')).toMatchObject(was.models);
  expect(internode('check', folder).status).toBe(0);

  const project = Project.open(folder);
  const parts = storedParts(project.db);
  const placed = datasetPhotos(project.db).filter(({ id }) => parts.has(id));
  expect(Object.fromEntries(placed.map(({ id, name }) => [name, parts.get(id)]))).toEqual(was.split);
  expect(openConflicts(project.db)).toMatchObject(was.conflicts);
  expect(summarise(project)).toEqual(was.dataset);
  project.db.close();
});

test('a model that 0.3.0 trained still measures', () => {
  const folder = storedProject('6-trial', scratch());
  expect(internode('predict', folder).status).toBe(0);
  const { photos } = internode('report', folder, 'photos');
  // The plant was drawn 74 cm tall, with one branch.
  expect(photos.find(({ file }) => file === 'P12.jpg').plants).toMatchObject([
    { traits: { heightCm: expect.closeTo(73, -0.7), branches: 1 } },
  ]);
});
