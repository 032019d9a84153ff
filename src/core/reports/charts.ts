import * as Plot from '@observablehq/plot';
import { t } from '../translate';
import type { Chart } from './document';

const INK = '#0ca678';
/** More varieties than this are not drawn: the table has them all. */
const MOST_MEANS = 40;

/** Each dot has its plant's or its variety's name as its title. `scale` enlarges the plots. */
export function plotsOf(chart: Chart, scale = 1): Plot.PlotOptions[] {
  if (chart.kind === 'means') {
    const points = chart.points.slice(0, MOST_MEANS);
    type Mean = (typeof points)[number];
    const marks = [
      Plot.ruleY(points, {
        y: 'label',
        x1: ({ mean, se }: Mean) => mean - se,
        x2: ({ mean, se }: Mean) => mean + se,
        stroke: INK,
      }),
      Plot.dot(points, { y: 'label', x: 'mean', fill: INK, r: 3 * scale, title: 'label' }),
      Plot.text(points, {
        y: 'label',
        x: ({ mean, se }: Mean) => mean + se,
        text: ({ letters }: Mean) => letters.slice(0, 8),
        dx: 8,
        textAnchor: 'start',
      }),
    ];
    return [
      {
        width: 330 * scale,
        marginLeft: 100,
        marginBottom: 42,
        marginRight: 44,
        x: { label: t('reports.meanAxis'), grid: true, ticks: 4, inset: 8 },
        y: { label: null, domain: points.map(({ label }) => label) },
        height: 72 + 16 * scale * points.length,
        marks,
      },
    ];
  }
  const { points, lines } = chart;
  type Pair = (typeof points)[number];
  const values = Float64Array.from(points.flatMap(({ ruler, photo }) => [ruler, photo])).sort();
  const domain = [values[0], values[values.length - 1]];
  const [dots, size] = [
    { fill: INK, fillOpacity: 0.6, title: 'label' },
    { width: 250 * scale, height: 240 * scale, marginBottom: 42, marginTop: 28, inset: 8, grid: true },
  ];
  return [
    {
      ...size,
      x: { domain, label: t('statistics.ruler') },
      y: { domain, label: t('statistics.photo') },
      marks: [
        Plot.line(
          domain.map((value) => [value, value]),
          { stroke: 'gray' },
        ),
        Plot.dot(points, { ...dots, x: 'ruler', y: 'photo' }),
      ],
    },
    {
      ...size,
      x: { label: t('reports.meanOfBoth') },
      y: { label: t('statistics.error') },
      marks: [
        Plot.ruleY(lines, { stroke: 'gray', strokeDasharray: '4 3' }),
        Plot.dot(points, {
          ...dots,
          x: ({ ruler, photo }: Pair) => (ruler + photo) / 2,
          y: ({ ruler, photo }: Pair) => photo - ruler,
        }),
      ],
    },
  ];
}
