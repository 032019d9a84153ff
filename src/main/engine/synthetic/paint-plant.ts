import { distance, headingDeg, interpolate, step, toRadians, type Point } from '#core/geometry/point';
import type { Random } from '#core/random';
import { fillBand, fillEllipse, type Brush } from './brushes';
import { css, mix, vary, type Colour } from './colour';
import type { GrownPlant, Leaflet, Pod, Strand } from './grow-plant';

export interface Palette {
  stem: Colour;
  pod: Colour;
  /** Pods ripen unevenly: some lean towards this colour. */
  oddPod: Colour;
  root: Colour;
}

export const RIPE_PALETTES: readonly Palette[] = [
  { stem: [176, 146, 98], pod: [168, 128, 78], oddPod: [120, 86, 52], root: [130, 100, 70] },
  { stem: [205, 180, 130], pod: [214, 182, 126], oddPod: [176, 138, 88], root: [160, 120, 80] },
  { stem: [128, 100, 66], pod: [118, 84, 50], oddPod: [160, 126, 70], root: [76, 56, 42] },
  { stem: [150, 130, 100], pod: [104, 84, 64], oddPod: [72, 58, 46], root: [90, 70, 52] },
];

export const UNRIPE_PALETTES: readonly Palette[] = [
  { stem: [126, 146, 66], pod: [98, 122, 48], oddPod: [124, 136, 58], root: [86, 62, 44] },
  { stem: [200, 208, 128], pod: [184, 196, 96], oddPod: [214, 196, 120], root: [160, 104, 64] },
  { stem: [116, 104, 52], pod: [112, 96, 40], oddPod: [84, 54, 36], root: [52, 40, 32] },
  { stem: [92, 104, 66], pod: [76, 90, 52], oddPod: [58, 48, 40], root: [56, 42, 38] },
];

const LEAF_COLOURS: readonly Colour[] = [
  [64, 100, 58],
  [130, 156, 56],
  [204, 186, 64],
  [128, 92, 52],
];
const SAMPLES_PER_INTERNODE = 8;

/** How light falls on one plant. */
interface Shading {
  edge: number;
  highlight: number;
  shift: number;
}

function fillRounded(
  brush: Brush,
  path: readonly Point[],
  widths: readonly number[],
  colour: Colour,
  shading: Shading,
): void {
  fillBand(brush, path, widths, css(colour, shading.edge));
  fillBand(brush, path, widths, css(colour), 0.72, shading.shift * 0.5);
  fillBand(brush, path, widths, css(colour, shading.highlight, 0.6), 0.32, shading.shift);
}

const widthAt = (strand: Strand, fraction: number): number =>
  strand.startWidthCm + (strand.endWidthCm - strand.startWidthCm) * fraction;
const widthsOf = (strand: Strand): number[] =>
  strand.path.map((_, index) => widthAt(strand, index / (strand.path.length - 1)));

function paintStem(
  brush: Brush,
  random: Random,
  stem: Strand,
  isMain: boolean,
  palette: Palette,
  shading: Shading,
  swelling: number,
): void {
  const last = stem.path.length - 1;
  const colour = vary(random, palette.stem, 0.06);
  const path: Point[] = [];
  const widths: number[] = [];
  for (let index = 0; index < last; index++) {
    const [from, to] = [stem.path[index], stem.path[index + 1]];
    const lengthCm = distance(from, to);
    const bowCm = lengthCm * random.normal(0, isMain ? 0.012 : 0.03);
    for (let sample = 0; sample < SAMPLES_PER_INTERNODE + Number(index === last - 1); sample++) {
      // Samples crowd towards the nodes, where the outline swells.
      const fraction = (1 - Math.cos((Math.PI * sample) / SAMPLES_PER_INTERNODE)) / 2;
      const fromNodeCm = Math.min(fraction, 1 - fraction) * lengthCm;
      path.push(step(interpolate(from, to, fraction), headingDeg(from, to) + 90, bowCm * Math.sin(Math.PI * fraction)));
      widths.push(widthAt(stem, (index + fraction) / last) * (1 + swelling * Math.exp(-((fromNodeCm / 0.4) ** 2))));
    }
  }
  fillRounded(brush, path, widths, colour, shading);
  const ringLight = random.pick([0.55, 0.7, 0.8, 1.2]);
  for (let index = isMain ? 0 : 1; index <= last; index++) {
    const node = stem.path[index];
    const widthCm = widthAt(stem, index / last);
    const heading = index === 0 ? headingDeg(node, stem.path[1]) : headingDeg(stem.path[index - 1], node);
    fillEllipse(
      brush,
      node,
      random.between(0.08, 0.2),
      (widthCm * (1 + swelling)) / 2,
      toRadians(heading),
      css(colour, ringLight, random.between(0.3, 0.9)),
    );
    // The cotyledon and unifoliate nodes bear opposite scars; the rest alternate.
    for (const side of isMain && index < 2 ? [1, -1] : [(-1) ** index]) {
      if (random.chance(0.3)) continue;
      const tip = step(
        node,
        heading + side * random.between(35, 80),
        widthCm / 2 + random.between(0.1, index < 2 ? 0.3 : 0.7),
      );
      fillBand(brush, [node, tip], [widthCm * 0.6, 0.1], css(colour, random.between(0.65, 1)));
    }
  }
  const tipDeg = headingDeg(stem.path[last - 1], stem.path[last]) + random.normal(0, 25);
  fillBand(
    brush,
    [stem.path[last], step(stem.path[last], tipDeg, random.between(0.1, 1.2))],
    [stem.endWidthCm, 0.08],
    css(colour, 0.85),
  );
}

function paintPod(brush: Brush, random: Random, pod: Pod, palette: Palette, shading: Shading, beading: number): void {
  const colour = vary(random, mix(palette.pod, palette.oddPod, random.next() ** 2), 0.09);
  const along = (fraction: number): Point =>
    step(
      step(pod.start, pod.angleDeg, pod.lengthCm * fraction),
      pod.angleDeg + 90,
      pod.bow * pod.lengthCm * (Math.sin(Math.PI * fraction) - 0.4 * fraction),
    );
  const fractions = Array.from({ length: 17 }, (_, index) => index / 16);
  const widths = fractions.map((fraction) => {
    const ends = Math.min(1, 0.16 + (fraction / 0.2) ** 0.8, 0.05 + ((1 - fraction) / 0.13) ** 0.6);
    return (
      pod.widthCm * ends * (1 - (beading * (1 + Math.cos((2 * Math.PI * pod.seeds * (fraction - 0.1)) / 0.84))) / 2)
    );
  });
  fillBand(brush, [pod.node, pod.start], [0.2, 0.16], css(palette.stem, 0.75));
  const path = fractions.map(along);
  fillBand(brush, path, widths, css([20, 14, 8], 1, 0.16), 1.25, -shading.shift);
  fillRounded(brush, path, widths, colour, { ...shading, highlight: 1.06 });
  for (let seed = 0; seed < pod.seeds; seed++) {
    const centre = step(
      along(0.1 + (0.84 * (seed + 0.5)) / pod.seeds),
      pod.angleDeg + 90,
      shading.shift * pod.widthCm * 0.5,
    );
    fillEllipse(
      brush,
      centre,
      (0.28 * pod.lengthCm) / pod.seeds,
      pod.widthCm * 0.24,
      toRadians(pod.angleDeg),
      css(colour, shading.highlight, 0.5),
    );
  }
}

function paintLeaflet(brush: Brush, random: Random, leaflet: Leaflet, colour: Colour): void {
  const fractions = Array.from({ length: 10 }, (_, index) => index / 9);
  const breadthCm = leaflet.lengthCm * random.between(0.25, 0.7);
  const path = fractions.map((fraction) => step(leaflet.start, leaflet.angleDeg, leaflet.lengthCm * fraction));
  const widths = fractions.map(
    (fraction) => breadthCm * Math.sin(Math.PI * fraction ** 0.8) * random.between(0.9, 1.1),
  );
  fillBand(brush, path, widths, css(colour));
  fillBand(brush, path, widths, css(colour, 0.8), 0.5, 0.25);
  fillBand(brush, path, widths, css(colour, 1.25), 0.04);
}

/** Paints in cm: the brush's transform places the plant. */
export function paintPlant(brush: Brush, random: Random, plant: GrownPlant, palette: Palette): void {
  const shading = {
    edge: random.between(0.55, 0.88),
    highlight: random.between(1.08, 1.35),
    shift: random.between(-0.22, 0.22),
  };
  const beading = random.between(0.05, 0.32);
  const swelling = random.between(0.12, 0.5);
  const frontShare = random.between(0.25, 0.7);
  const inFront = plant.pods.map(() => random.chance(frontShare));
  const leafColour = random.pick(LEAF_COLOURS);
  const petioleColour = vary(random, palette.stem, 0.12);

  for (const leaflet of plant.leaflets) paintLeaflet(brush, random, leaflet, vary(random, leafColour, 0.15));
  for (const root of plant.roots) fillBand(brush, root.path, widthsOf(root), css(vary(random, palette.root, 0.2)));
  for (const petiole of plant.petioles) fillRounded(brush, petiole.path, widthsOf(petiole), petioleColour, shading);
  for (const pod of plant.pods.filter((_, index) => !inFront[index]))
    paintPod(brush, random, pod, palette, shading, beading);
  fillRounded(
    brush,
    plant.hypocotyl.path,
    widthsOf(plant.hypocotyl),
    mix(palette.stem, palette.root, random.between(0, 0.6)),
    shading,
  );
  if (plant.roots.length > 0) {
    fillRounded(
      brush,
      plant.hypocotyl.path.slice(1),
      widthsOf(plant.hypocotyl).slice(1),
      mix(palette.stem, palette.root, 0.8),
      shading,
    );
    for (let clods = random.integer(0, 40); clods > 0; clods--) {
      const place = step(
        random.pick(plant.roots).path[random.integer(0, 2)],
        random.between(0, 360),
        random.between(0, 1),
      );
      fillEllipse(
        brush,
        place,
        random.between(0.1, 0.6),
        random.between(0.1, 0.4),
        random.between(0, 3),
        css(palette.root, random.between(0.5, 1.1)),
      );
    }
  }
  for (const stem of plant.stems.toReversed())
    paintStem(brush, random, stem, stem === plant.stems[0], palette, shading, swelling);
  for (const pod of plant.pods.filter((_, index) => inFront[index]))
    paintPod(brush, random, pod, palette, shading, beading);
}
