// Written only after the checks were fixed, to see how they do on what they were not made for.
import { pathLength, pointAlong } from '#core/geometry/path';
import { headingDeg, step } from '#core/geometry/point';
import { clean, type Spoiler } from './kinds';

export const LATER_KINDS: Record<string, Spoiler> = {
  'a shaken camera': (scene) => {
    const length = 2 * scene.random.integer(4, 15) + 1;
    const kernel = Array.from({ length: 3 * length }, (_, at) => Number(Math.floor(at / length) === 1));
    return clean(scene).convolve({ width: length, height: 3, kernel });
  },
  'too dark': (scene) => clean(scene).linear(scene.random.between(0.2, 0.45), 0),
  'too bright': (scene) => clean(scene).linear(scene.random.between(2, 3.5), 20),
  'few pixels': (scene) => clean(scene).resize(scene.random.integer(450, 900)),
  'a bottle top beside the disc': (scene) =>
    scene.round(scene.freePlace(), scene.random.between(3, 4.4), '#f2f2f2').withDisc().picture(),
  'a ruler along the stem': (scene) => {
    const { base, tip, random, pxPerCm } = scene;
    const growthDeg = headingDeg(base, tip);
    const middle = step(
      step(base, growthDeg, 20 * pxPerCm),
      growthDeg + 90 * random.sign(),
      random.between(2, 5) * pxPerCm,
    );
    return scene.bar(middle, growthDeg, 50, 2.6, '#c9a76a').withDisc().picture();
  },
  'a dead leaf on the tip': (scene) =>
    scene.bar(scene.tip, scene.random.between(0, 180), 9, 5, '#6f7a3a', 2.5).withDisc().picture(),
  'a hard shadow': (scene) => {
    const [main] = scene.stems;
    const place = pointAlong(main, scene.random.pick([0, 1]) * pathLength(main));
    return scene
      .withDisc()
      .bar(place, scene.random.between(0, 180), 300, scene.random.between(10, 25), '#000000a0')
      .picture();
  },
};
