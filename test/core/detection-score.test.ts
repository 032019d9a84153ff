import { describe, expect, it } from 'vitest';
import { scoreDetections } from '#core/scoring/detection-score';

const box = (cx: number, more = {}) => ({ label: 'pod', cx, cy: 0, w: 40, h: 8, angleDeg: 0, ...more });
const scoring = { leastIou: 0.5, threshold: () => 0.5 };

describe('detection scores', () => {
  it('follow a worked example', () => {
    const found = [box(0, { score: 0.9 }), box(1, { score: 0.8 }), box(100, { score: 0.7 }), box(200, { score: 0.3 })];
    const score = scoreDetections([{ found, truth: [box(0), box(100), box(200), box(300)] }], scoring);
    expect(score).toMatchObject({ right: 2, wrong: 1, missed: 2, precision: 2 / 3, recall: 0.5 });
    // Precision is 1 up to recall 0.25, then 3/4 up to 0.75.
    expect(score.map).toBeCloseTo((26 + 50 * 0.75) / 101, 12);
    expect(score.classes[0].bestThreshold).toBe(0.3);
  });

  it('tell crossed boxes apart, though their upright hulls are the same', () => {
    const truth = [box(0, { angleDeg: 45 })];
    const mapAt = (angleDeg: number) => scoreDetections([{ found: [box(0, { angleDeg })], truth }], scoring).map;
    expect([mapAt(225), mapAt(-45)]).toEqual([1, 0]);
  });

  it('leave a class with no true box out of the mean, but count its false boxes', () => {
    const score = scoreDetections([{ found: [box(0), box(0, { label: 'weed' })], truth: [box(0)] }], scoring);
    expect(score).toMatchObject({ map: 1, precision: 0.5 });
    expect(score.classes[1]).toMatchObject({ label: 'weed', ap: null, recall: null });
  });

  it('do not blame a size class for the boxes of another', () => {
    const large = box(500, { w: 200, h: 200 });
    const photo = { found: [large, { ...large, cx: 900 }, box(0)], truth: [large, box(0), box(100)] };
    const score = scoreDetections([photo], { ...scoring, counts: ({ w }) => w < 100 });
    expect(score).toMatchObject({ right: 1, wrong: 0, missed: 1 });
  });
});
