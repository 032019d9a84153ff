import fc from 'fast-check';
import { expect, test } from 'vitest';
import { boxAround, cornersOf, distanceOutside, fromBoxFrame, longSideFirst } from '#core/geometry/box';
import { fitEllipse } from '#core/geometry/ellipse';
import { intersectionOverUnion } from '#core/geometry/overlap';
import { pointAlong } from '#core/geometry/path';
import { distance } from '#core/geometry/point';

const boxes = fc.record({
  cx: fc.integer({ min: -200, max: 200 }),
  cy: fc.integer({ min: -200, max: 200 }),
  w: fc.integer({ min: 5, max: 400 }),
  h: fc.integer({ min: 5, max: 400 }),
  angleDeg: fc.integer({ min: -360, max: 360 }),
});

test('a positive angle turns a box clockwise on screen', () => {
  const [first, second] = cornersOf({ cx: 320, cy: 200, w: 200, h: 60, angleDeg: 30 });
  expect(distance(first, [248.3975, 124.0192])).toBeLessThan(1e-3);
  expect(distance(second, [421.6025, 224.0192])).toBeLessThan(1e-3);
});

test('IoU is that of the true polygons', () => {
  const box = { cx: 0, cy: 0, w: 200, h: 60, angleDeg: 30 };
  const [cx, cy] = fromBoxFrame(box, [40, 0]);
  expect(intersectionOverUnion(box, { ...box, cx, cy })).toBeCloseTo(2 / 3);
  expect(intersectionOverUnion(box, { ...box, angleDeg: 120 })).toBeCloseTo(3600 / 20400);
  expect(intersectionOverUnion(box, { ...box, cy: 200 })).toBe(0);
});

test('IoU is symmetric, and 1 for the same rectangle written another way', () => {
  fc.assert(
    fc.property(boxes, boxes, (a, b) => {
      expect(intersectionOverUnion(a, b)).toBeCloseTo(intersectionOverUnion(b, a));
      expect(intersectionOverUnion(a, longSideFirst(a))).toBeCloseTo(1);
    }),
  );
});

test('a box round points holds them all', () => {
  fc.assert(
    fc.property(boxes, fc.integer({ min: 0, max: 359 }), (box, angleDeg) => {
      const around = boxAround(cornersOf(box), angleDeg);
      expect(Math.max(...cornersOf(box).map((corner) => distanceOutside(around, corner)))).toBeLessThan(1e-6);
    }),
  );
});

test('an ellipse is recovered from points on it', () => {
  const ellipse = { cx: 300, cy: -40, w: 90, h: 70, angleDeg: 25 };
  const points = Array.from({ length: 20 }, (_, step) =>
    fromBoxFrame(ellipse, [45 * Math.cos(step / 4), 35 * Math.sin(step / 4)]),
  );
  for (const [name, value] of Object.entries(fitEllipse(points))) expect(value).toBeCloseTo(ellipse[name]);
});

test('a point along a path follows its bends and stops at its end', () => {
  const path = [
    [0, 0],
    [10, 0],
    [10, 10],
  ];
  expect(pointAlong(path, 14)).toEqual([10, 4]);
  expect(pointAlong(path, 99)).toEqual([10, 10]);
});
