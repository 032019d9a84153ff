import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import writeExcelFile from 'write-excel-file/node';
import { outcomeOf } from '#core/problem';
import { parseResults } from '#core/results-file';
import { namePattern } from '#core/sheets/name-pattern';
import { readSheetFile } from '../../src/main/engine/files/sheets/sheet-file';
import { scratchFolders } from '../support/scratch';

const folder = scratchFolders()();

function read(name, content) {
  writeFileSync(join(folder, name), content);
  return outcomeOf(() => readSheetFile(join(folder, name), {}));
}

const workbook = (sheet) => zipSync({ 'xl/worksheets/sheet1.xml': sheet }, { level: 1 });

test('workbooks and text that would fill the memory are refused', async () => {
  const stray = strToU8('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>');
  expect((await read('stray.xlsx', workbook(stray))).problem.code).toBe('sheetCells');
  expect((await read('bomb.xlsx', workbook(new Uint8Array(101e6).fill(32)))).problem.code).toBe('sheetUnpacked');
  expect((await read('commas.csv', `plant\n${','.repeat(5_000_001)}`)).problem.code).toBe('sheetCells');
  const wide = ['plant', ...Array.from({ length: 100 }, (_, trait) => `own${'x'.repeat(trait)}`)];
  expect((await read('full.csv', `${wide}\n${`a${',1'.repeat(100)}\n`.repeat(10_001)}`)).problem.code).toBe(
    'sheetReadings',
  );
});

/** The bytes with some of them changed, and perhaps cut short. */
const mangled = (bytes) =>
  fc
    .tuple(fc.array(fc.tuple(fc.nat(bytes.length - 1), fc.nat(255)), { maxLength: 4 }), fc.nat(2 * bytes.length))
    .map(([changes, length]) => {
      const copy = Buffer.from(bytes);
      for (const [at, byte] of changes) copy[at] = byte;
      return copy.subarray(0, length);
    });

const expectNoSurprise = (outcome) =>
  expect(outcome.problem?.code, outcome.problem?.details.reason).not.toBe('unexpected');

test('mangled sheets are read with finite values, or refused by name', async () => {
  const rows = [
    ['plant', 'variety', 'block', 'height (cm)'],
    ['1', 'A', 1, 70.5],
    ['2', '"B"', 2, 81],
  ];
  for (const [name, bytes] of [
    ['a.csv', Buffer.from(rows.join('\r\n'))],
    ['a.xlsx', await writeExcelFile(rows).toBuffer()],
  ])
    await fc.assert(
      fc.asyncProperty(mangled(bytes), async (content) => {
        const outcome = await read(name, content);
        expectNoSurprise(outcome);
        const readings = outcome.value?.flatMap(({ plants }) => plants.flatMap((plant) => plant.readings)) ?? [];
        expect(readings.every(({ value }) => Number.isFinite(value))).toBe(true);
      }),
      { numRuns: 150 },
    );
});

test('any results file and any name pattern is read or refused by name', async () => {
  const pattern = fc
    .array(fc.constantFrom('{plant}', '{block}', '*', ...'_/\\(.[+^$?|{}'))
    .map((pieces) => pieces.join(''));
  await fc.assert(
    fc.asyncProperty(fc.json(), pattern, async (json, text) => {
      expectNoSurprise(await outcomeOf(() => parseResults(`{"run":{"task":"soybean"},"photos":${json}}`)));
      expectNoSurprise(await outcomeOf(() => namePattern(`{variety}${text}`)('/card/a_b.jpg')));
    }),
    { numRuns: 300 },
  );
});
