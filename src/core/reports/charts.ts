import * as Plot from '@observablehq/plot';
import { COLOURS } from '../review/classes';
import { t } from '../translate';
import { MOST_DRAWN, type Chart } from './document';
import { spreadOver } from './gallery';

type Of<Kind extends Chart['kind']> = Extract<Chart, { kind: Kind }>;

const INK = '#0ca678';
const MOST_DOTS = 2000;
const DOTS = { fill: INK, fillOpacity: 0.6, title: 'label' };

const square = (scale: number): Plot.PlotOptions => ({
  width: 250 * scale,
  height: 240 * scale,
  marginBottom: 42,
  marginTop: 28,
  inset: 8,
  grid: true,
});

function meansPlot(chart: Of<'means'>, scale: number): Plot.PlotOptions {
  const points = chart.points.slice(0, MOST_DRAWN);
  type Mean = (typeof points)[number];
  const high = ({ mean, se }: Mean): number => mean + se;
  return {
    width: 330 * scale,
    height: 72 + 16 * scale * points.length,
    marginLeft: 100,
    marginBottom: 42,
    marginRight: 44,
    x: { label: t('reports.meanAxis'), grid: true, ticks: 4, inset: 8 },
    y: { label: null, domain: points.map(({ label }) => label) },
    marks: [
      Plot.ruleY(points, { y: 'label', x1: ({ mean, se }: Mean) => mean - se, x2: high, stroke: INK }),
      Plot.dot(points, { y: 'label', x: 'mean', fill: INK, r: 3 * scale, title: 'label' }),
      Plot.text(points, {
        y: 'label',
        x: high,
        text: ({ letters }: Mean) => letters.slice(0, 8),
        dx: 8,
        textAnchor: 'start',
      }),
    ],
  };
}

/** Against the 1:1 line, and Bland and Altman's. Another run's values are grey rings. */
function agreementPlots({ points: all, lines }: Of<'agreement'>, scale: number): Plot.PlotOptions[] {
  // They come worst first. Beyond those, so many dots would only be drawn over each other.
  const points = [...all.slice(0, MOST_DOTS / 2), ...spreadOver(all.slice(MOST_DOTS / 2), MOST_DOTS / 2)];
  type Pair = (typeof points)[number];
  const others = points.flatMap(({ label, ruler, other }) =>
    other === undefined ? [] : { label, ruler, photo: other },
  );
  const values = Float64Array.from([...points, ...others].flatMap(({ ruler, photo }) => [ruler, photo])).sort();
  const domain = [values[0], values[values.length - 1]];
  const both = (place: Plot.DotOptions): Plot.Markish[] => [
    Plot.dot(others, { stroke: 'gray', strokeWidth: 1, title: 'label', ...place }),
    Plot.dot(points, { ...DOTS, ...place }),
  ];
  const diagonal = domain.map((value) => [value, value]);
  return [
    {
      ...square(scale),
      x: { domain, label: t('statistics.ruler') },
      y: { domain, label: t('statistics.photo') },
      marks: [Plot.line(diagonal, { stroke: 'gray' }), both({ x: 'ruler', y: 'photo' })],
    },
    {
      ...square(scale),
      x: { label: t('reports.meanOfBoth') },
      y: { label: t('statistics.error') },
      marks: [
        Plot.ruleY(lines, { stroke: 'gray', strokeDasharray: '4 3' }),
        both({ x: ({ ruler, photo }: Pair) => (ruler + photo) / 2, y: ({ ruler, photo }: Pair) => photo - ruler }),
      ],
    },
  ];
}

function scatterPlot({ x, y, points }: Of<'scatter'>, scale: number): Plot.PlotOptions {
  const isNamed = points.length <= MOST_DRAWN / 2;
  return {
    ...square(scale),
    inset: 22,
    x: { label: x },
    y: { label: y },
    marks: [
      Plot.dot(points, { ...DOTS, x: 'x', y: 'y', r: isNamed ? 3 * scale : 3 }),
      isNamed ? Plot.text(points, { x: 'x', y: 'y', text: 'label', dy: -11 }) : null,
    ],
  };
}

function curvesPlot({ x, y, lines }: Of<'curves'>, scale: number): Plot.PlotOptions {
  return {
    ...square(scale),
    x: { label: x, domain: [0, 1] },
    y: { label: y, domain: [0, 1] },
    marks: lines.flatMap(({ label, points, colour }, index) => [
      Plot.line(points, { stroke: colour, strokeWidth: 2 }),
      Plot.text([label], { frameAnchor: 'bottom-left', dx: 14, dy: -12 - 14 * index, fill: colour }),
    ]),
  };
}

const GAP_CM = 4;

/** Side by side on one ground line. Every variety's plot has the same centimetres to a pixel. */
function skeletonPlot({ plants, tallestCm }: Of<'skeletons'>, scale: number): Plot.PlotOptions {
  let right = 0;
  const nodes = plants.flatMap(({ name, stems }, plant) => {
    const xs = stems.flat().map(([x]) => x);
    const shift = right + GAP_CM - Math.min(...xs);
    right = shift + Math.max(...xs);
    return stems.flatMap((stem, index) =>
      stem.map(([x, y]) => ({ label: name, stem: `${plant} ${index}`, isMain: index === 0, x: x + shift, y })),
    );
  });
  const [height, top] = [150 * scale, 1.08 * tallestCm];
  const margins = { marginLeft: 34, marginRight: 0, marginTop: 20, marginBottom: 10 };
  const stroke = ({ isMain }: (typeof nodes)[number]): string => (isMain ? INK : COLOURS.orange);
  return {
    ...margins,
    width: margins.marginLeft + ((right + GAP_CM) * height) / top,
    height: margins.marginTop + margins.marginBottom + height,
    x: { axis: null, domain: [0, right + GAP_CM] },
    y: { domain: [0, top], grid: true, ticks: 4, label: t('units.cm', { value: '' }).trim() },
    color: { type: 'identity' },
    // Shrinking a wide one to fit would change its scale.
    style: { maxWidth: 'none' },
    marks: [
      Plot.line(nodes, { x: 'x', y: 'y', z: 'stem', stroke, strokeWidth: 1.3 }),
      Plot.dot(nodes, { x: 'x', y: 'y', fill: stroke, r: 1.3 * scale, title: 'label' }),
    ],
  };
}

/** Each dot has its plant's or its variety's name as its title. `scale` enlarges the plots. */
export function plotsOf(chart: Chart, scale = 1): Plot.PlotOptions[] {
  switch (chart.kind) {
    case 'agreement':
      return agreementPlots(chart, scale);
    case 'means':
      return [meansPlot(chart, scale)];
    case 'scatter':
      return [scatterPlot(chart, scale)];
    case 'curves':
      return [curvesPlot(chart, scale)];
    case 'skeletons':
      return [skeletonPlot(chart, scale)];
  }
}
