import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import writeExcelFile from 'write-excel-file/node';
import { problemOf } from '#core/problem';
import { explain } from '#core/translate';
import { readSheetFile } from '../../src/main/engine/files/sheets/sheet-file';
import { scratchFolders } from '../support/scratch';

const scratch = scratchFolders();

async function read(content, name = 'sheet.csv', chosen = {}) {
  const path = join(scratch(), name);
  writeFileSync(path, await content);
  return (await readSheetFile(path, chosen)).flatMap(({ plants }) => plants);
}

const plant = (name, block, ...heights) => ({
  name,
  variety: '中黄13',
  block,
  readings: heights.map((value, index) => ({ trait: 'heightCm', repeat: index + 1, value })),
});
const EXPECTED = [plant('0101', '1', 71.5, 72), plant('0102', '2', 80.25)];
const GB18030 = Buffer.from(
  'b1e0bac52cc6b7d6d62cc7f8d7e92cd6eab8df312cd6eab8df320a303130312cd6d0bbc631332c312c37312e352c37320a303130322cd6d0bbc631332c322c38302e32352c0a',
  'hex',
);

test.each([
  [
    'repeats as columns',
    'plant,variety,block,height 1,height 2,mean height\n0101,中黄13,1,71.5,72,71.75\n0102,中黄13,2,80.25,NA,80.25\n',
  ],
  [
    'repeats as rows, in mm',
    'Plant ID\tCultivar\tRep\tHeight (mm)\n0101\t中黄13\t1\t715\n0102\t中黄13\t2\t802.5\n0101\t中黄13\t1\t720',
  ],
  [
    'a BOM, a title, empty rows, semicolons and decimal commas',
    '\uFEFFTrial, 2026\r\n\r\nplant;gen;block;height_m_1;height_m_2\r\n0101;中黄13;1;0,715;0,72\r\n;;;;\r\n0102;中黄13;2;0,8025;\r\nMean;;;0,76;\r\n',
  ],
  ['GB18030', GB18030],
  [
    'full-width signs and typed units',
    '编号,品种,重复,株高（厘米）１,株高（厘米）２\n 0101 ,中黄13,1,７１．５,72 cm\n0102,中黄13,2,802.5mm,—',
  ],
  [
    'UTF-16',
    Buffer.from(
      '\uFEFFplant\tvariety\tblock\theight\theight\n0101\t中黄13\t1\t71.5\t72\n0102\t中黄13\t2\t80.25\t',
      'utf16le',
    ),
  ],
  [
    'Field Book’s database export',
    'plot_id,replicate,germplasm,trait,value,timestamp,person,location,number\n0101,1,中黄13,height,71.5,t,,39.1; -96.6,1\n0101,1,中黄13,height,72,t,,39.2; -96.6,2\n0101,1,中黄13,color,Red,t,,,1\n0102,2,中黄13,height,80.25,t,,,1',
  ],
])('reads %s', async (_, content) => {
  expect(await read(content)).toMatchObject(EXPECTED);
});

test('reads a workbook, passing over its notes', async () => {
  const data = [
    ['考种表'],
    [],
    ['编号', '品种', '区组', '株高1', '株高2'],
    ['0101', '中黄13', 1, 71.5, 72],
    ['0102', '中黄13', 2, 80.25, null],
  ];
  expect(
    await read(
      writeExcelFile([
        { sheet: 'Notes', data: [['sunny']] },
        { sheet: 'Data', data },
      ]).toBuffer(),
      'a.xlsx',
    ),
  ).toMatchObject(EXPECTED);
});

test('plant numbers that every plot reuses take their place into their names; other numeric columns are the breeder’s own', async () => {
  expect(await read('block,variety,plant,百粒重\n1,A(CK),1,18.2\n1,B,1,20\n2,A(CK),1,19')).toMatchObject([
    { name: '1-A(CK)-1', isCheck: true, readings: [{ trait: '百粒重', value: 18.2 }] },
    { name: '1-B-1', isCheck: false },
    { name: '2-A(CK)-1' },
  ]);
});

test('a column with two meanings is read as it is told', async () => {
  expect(await read('编号,节数\nP1,14', 'a.csv', { 节数: 'mainStemNodes' })).toMatchObject([
    { readings: [{ trait: 'mainStemNodes', value: 14 }] },
  ]);
});

test.each([
  ['编号,节数\nP1,14', /节数.*main stem/],
  ['plant,height\nP1,70\nP2,7o', /Row 3, column “height”: “7o”/],
  ['plant;pods\nP1;1,234', /Row 2.*decimal or a thousands/],
  ['plant,height\nP1,0.71\nP2,0.8', /no unit/],
  ['plant,height\nP1,71,5', /Row 2 has more cells/],
  ['plant,variety,height\nP1,A,70\nP2,,71', /Row 3, column “variety” is empty/],
  ['plant,variety\nP1,A\nP2,A\nP3,A\nP1,B', /P1 .* row 2 .* row 5/],
  ['a,b\n1,2', /No heading/],
  ['file,plant,plantInPhoto,heightCm\na.jpg,a,1,70', /own reports/],
])('names what is wrong with %j', async (content, message) => {
  expect(await read(content).catch((error) => explain(problemOf(error)))).toMatch(message);
});
