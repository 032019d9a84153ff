import { expect, test } from 'vitest';
import { readLabelFile } from '#core/formats/read-labels';
import { problemOf } from '#core/problem';
import { explain } from '#core/translate';

const parseRoLabelImg = (text) => readLabelFile(text).photos[0];

const file = (...objects) =>
  `<annotation><size><width>800</width><height>600</height></size>${objects.map((object) => `<object>${object}</object>`).join('')}</annotation>`;
const rotated = (cx) =>
  `<name>branch</name><robndbox><cx>${cx}</cx><cy>200</cy><w>200</w><h>60</h><angle>0.523599</angle></robndbox>`;

test('reads rotated and upright boxes, and names written as character references', () => {
  const { size, shapes } = parseRoLabelImg(
    file(
      rotated(320),
      '<name>&#33626;</name><bndbox><xmin>10</xmin><ymin>20.0</ymin><xmax>30</xmax><ymax>60</ymax></bndbox>',
    ),
  );
  expect(size).toEqual({ width: 800, height: 600 });
  expect(shapes).toEqual([
    { label: 'branch', cx: 320, cy: 200, w: 200, h: 60, angleDeg: expect.closeTo(30, 3) },
    { label: '荚', cx: 20, cy: 40, w: 20, h: 40, angleDeg: 0 },
  ]);
});

test('a file with no objects is an empty photo', () => {
  expect(parseRoLabelImg(file()).shapes).toEqual([]);
});

test.each([
  [file(rotated('320,5')), /Object 1 .*“320,5” for <cx>/],
  [file(rotated(1), rotated('')), /Object 2 .*<cx>/],
  [file('<name>point</name>'), /no name or no box/],
  [file(rotated(1)).slice(0, -20), /not well-formed/],
  ['<svg/>', /not a label file/],
  [`<!DOCTYPE a [<!ENTITY b "c">]>${file()}`, /entities/],
])('names what is wrong with a bad file (%#)', (text, message) => {
  expect(() => parseRoLabelImg(text)).toThrow(expect.toSatisfy((error) => message.test(explain(problemOf(error)))));
});
