// The ways in which a bench photo goes wrong.
import type { Sharp } from 'sharp';
import { pathLength, pointAlong } from '#core/geometry/path';
import { headingDeg, step, type Point } from '#core/geometry/point';
import { leastBy } from '#core/numbers';
import type { Scene } from './scene';

export type Spoiler = (scene: Scene) => Sharp;

const up = ({ stems: [main] }: Scene, share: number): Point => pointAlong(main, share * pathLength(main));
const growthDeg = ({ base, tip }: Scene): number => headingDeg(base, tip);
const coin = (scene: Scene): Scene => scene.round(scene.freePlace(), scene.random.between(1.9, 2.9), '#b9bab6');
const overBase = (scene: Scene, lengthCm: number, widthCm: number, fill: string): Sharp =>
  scene
    .withDisc()
    .bar(
      up(scene, scene.random.between(0, 0.04)),
      growthDeg(scene) + scene.random.normal(0, 25),
      lengthCm,
      widthCm,
      fill,
    )
    .picture();

export const clean: Spoiler = (scene) => scene.withDisc().picture();

/** The checks were made with these in view. */
export const KNOWN_KINDS: Record<string, Spoiler> = {
  'a dish beside the disc': (scene) =>
    scene.round(scene.freePlace(), scene.random.between(6, 15), '#ececea').withDisc().picture(),
  'a dish and no disc': (scene) => scene.round(scene.freePlace(), scene.random.between(9, 15), '#ececea').picture(),
  'a lamp’s glare': (scene) =>
    scene
      .at(scene.freePlace(), 0, (brush) => {
        const glow = brush.createRadialGradient(0, 0, 0, 0, 0, scene.random.between(6, 12));
        glow.addColorStop(0.65, '#fff');
        glow.addColorStop(1, '#fff0');
        brush.fillStyle = glow;
        brush.fillRect(-12, -12, 24, 24);
      })
      .withDisc()
      .picture(),
  'a coin beside the disc': (scene) => coin(scene).withDisc().picture(),
  'a coin and no disc': (scene) => coin(scene).picture(),
  'a coin, and a stem across the disc': (scene) =>
    coin(scene).withDisc().bar(scene.photo.discCentre, scene.random.between(0, 180), 12, 0.6, '#a8804e').picture(),
  'the tip out of frame': (scene) => scene.croppedAt(up(scene, scene.random.between(0.6, 0.94)), scene.base),
  'the base out of frame': (scene) => scene.croppedAt(up(scene, scene.random.between(0.06, 0.35)), scene.tip),
  'a branch out of frame': (scene) => {
    const longest = leastBy(scene.stems.slice(-Math.max(1, scene.stems.length - 1)), (stem) => -pathLength(stem));
    return scene.croppedAt(pointAlong(longest, 0.75 * pathLength(longest)), longest[0]);
  },
  'tape over the base': (scene) =>
    overBase(
      scene,
      scene.random.between(8, 16),
      scene.random.between(1.8, 3),
      scene.random.pick(['#e8d23a', '#3a6fd0', '#d9c9a0', '#c8362e']),
    ),
  'a label over the base': (scene) =>
    overBase(scene, scene.random.between(6, 10), scene.random.between(3, 5), '#f0f0ec'),
  'a finger on the base': (scene) => {
    const angleDeg = headingDeg(scene.tip, scene.base) + scene.random.normal(0, 40);
    return scene
      .bar(step(scene.base, angleDeg, 2 * scene.pxPerCm), angleDeg, 10, 1.9, '#d9a183', 0.9)
      .withDisc()
      .picture();
  },
  'a tag over the tip': (scene) =>
    scene.bar(scene.tip, scene.random.between(0, 180), 9, 6, '#efefe9').withDisc().picture(),
  'a plant alongside': (scene) =>
    scene
      .withPlant(
        step(scene.base, growthDeg(scene) + 90 * scene.random.sign(), scene.random.between(4, 12) * scene.pxPerCm),
        growthDeg(scene) + scene.random.normal(0, 3),
      )
      .withDisc()
      .picture(),
  'a plant across it': (scene) => {
    const angleDeg = growthDeg(scene) + scene.random.sign() * scene.random.between(20, 70);
    return scene
      .withPlant(step(up(scene, 0.5), angleDeg + 180, 25 * scene.pxPerCm), angleDeg)
      .withDisc()
      .picture();
  },
  'out of focus': (scene) => clean(scene).blur(scene.random.between(2, 12)),
  'a tilted camera': (scene) =>
    scene.withDisc().tilted(scene.random.between(5, 30), scene.random.between(0, 360)).picture,
  'a cane and no plant': (scene) => {
    const { random, brush, canvas } = scene;
    const [middle, angleDeg, lengthCm]: [Point, number, number] = [
      [canvas.width / 2, canvas.height / 2],
      random.normal(0, 15),
      random.between(40, 90),
    ];
    brush.fillStyle = '#1a1a1c';
    brush.fillRect(0, 0, canvas.width, canvas.height);
    scene.heightCm = null;
    scene.bar(middle, angleDeg, lengthCm, 0.8, '#b08c50');
    for (let atCm = 3 - lengthCm / 2; atCm < lengthCm / 2; atCm += random.between(4, 10))
      scene.bar(step(middle, angleDeg, atCm * scene.pxPerCm), angleDeg, 0.7, 1.1, '#9a7640', 0.3);
    return clean(scene);
  },
};
