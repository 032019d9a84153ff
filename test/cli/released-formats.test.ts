// The fixtures were made with released builds, from drawn photos. The JSON beside each is what that build then reported.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SOYBEAN } from '#core/tasks/skeleton-task';
import { openConflicts } from '../../src/main/engine/store/merge/conflicts';
import { annotationOfFormat6 } from '../../src/main/engine/store/migrations/format-6/skeletons';
import { Project } from '../../src/main/engine/store/project';
import { datasetPhotos, storedParts } from '../../src/main/engine/store/splits';
import { summarise } from '../../src/main/engine/use-cases/dataset/summarise';
import { CLI } from '../support/command-line';
import { internode } from '../support/internode';
import { storedProject } from '../support/projects';
import { scratchFolders } from '../support/scratch';

const scratch = scratchFolders();

/** A photo's shapes come in no stated order, and that order breaks ties between scores on a precision curve. */
function inOneOrder(report, roughly = (value) => value) {
  const tidy = (key, value) => {
    if (['marks', 'leftOut', 'note'].includes(key)) return undefined;
    if (key === 'plants' && value[0]?.ruler !== undefined) return value.map(({ doubt, flags, ...pair }) => pair);
    if (value?.stems && value.traits) return { ...value, variety: undefined };
    if (key === 'detections' && Array.isArray(value)) return value.map((shape) => JSON.stringify(shape)).sort();
    if (key === 'curve') return value.map((each) => roughly(each, 1));
    return ['ap', 'map'].includes(key) && value ? roughly(value, 2) : value;
  };
  return JSON.parse(
    JSON.stringify(report).replaceAll('sugarbeet', 'crop').replaceAll('tipburnPatches', 'tipburnLeaves'),
    tidy,
  );
}

function opened(name) {
  const folder = storedProject(name, join(scratch(), name.slice(2)));
  const was = JSON.parse(readFileSync(join(import.meta.dirname, '..', 'fixtures', `format-${name}.json`), 'utf8'));
  for (const [line, report] of Object.entries(was.reports)) {
    const now = JSON.parse(
      execFileSync(process.execPath, [CLI, 'report', folder, ...line.split(' ')], { stdio: 'pipe' }),
    );
    expect(inOneOrder(now), line).toEqual(inOneOrder(report, (value, digits) => expect.closeTo(value, digits)));
  }
  return { folder, was };
}

test.each(['7-trial', '7-leaves'])('a project of format %s gives the reports that it gave', (name) => {
  expect(internode('check', opened(name).folder).status).toBe(0);
});

test.each(['6-trial', '6-quadrats'])('a project of format %s opens with everything as it was', (name) => {
  const { folder, was } = opened(name);
  expect(internode('models', folder).models.filter(({ origin }) => origin !== 'shipped')).toMatchObject(was.models);
  expect(internode('check', folder).status).toBe(0);

  const project = Project.open(folder);
  const parts = storedParts(project.db);
  const placed = datasetPhotos(project.db).filter(({ id }) => parts.has(id));
  expect(Object.fromEntries(placed.map(({ id, name }) => [name, parts.get(id)]))).toEqual(was.split);
  expect(openConflicts(project.db)).toMatchObject(
    was.conflicts.map(({ ours, theirs, ...rest }) => ({
      ...rest,
      ours: expect.stringContaining(ours),
      theirs: expect.stringContaining(theirs),
    })),
  );
  expect(summarise(project)).toEqual(JSON.parse(JSON.stringify(was.dataset).replaceAll('sugarbeet', 'crop')));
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

test('the upgrade gives the skeletons and the flags that 0.3.0 gave, for spoilt drawn labels under any choices', () => {
  const cases = JSON.parse(
    readFileSync(join(import.meta.dirname, '..', 'fixtures', 'format-6-skeletons.json'), 'utf8'),
  );
  for (const [index, { rows, choices, flags, plants }] of cases.entries()) {
    const labels = rows.map(([label, cx, cy, w, h, angleDeg], at) => ({ id: `n${at}`, label, cx, cy, w, h, angleDeg }));
    const result = SOYBEAN.resultOf(annotationOfFormat6(labels, choices), { width: 4000, height: 4000 });
    // 0.3.0 left a piece with no stem out unflagged. Its nodes are loose, and flagged as that.
    const raised = result.flags.filter((flag) => flag !== 'strayNodes' || flags.includes(flag));
    expect([raised, result.plants.map(({ stems }) => stems)], `case ${index}`).toEqual([
      flags,
      plants.map((stems) => stems.map((stem) => stem.map((at) => rows[at].slice(1, 3)))),
    ]);
  }
});
