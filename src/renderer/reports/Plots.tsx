import * as Plot from '@observablehq/plot';
import { useEffect, useRef, type ReactNode } from 'react';
import { plotsOf } from '#core/reports/charts';
import type { Chart } from '#core/reports/document';
import { showPhotosOf } from '../state/navigation';

/** A click on a point leads to the photos of its plant or its variety. */
export function Plots({ chart }: { chart: Chart }): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const plots = plotsOf(chart, 1.5).map((options) => Plot.plot(options));
    // The tables beside a plot say what it shows.
    for (const plot of plots) plot.ariaHidden = 'true';
    host.current?.replaceChildren(...plots);
  }, [chart]);
  return (
    <div
      ref={host}
      className="plots"
      role="img"
      aria-label={chart.title}
      onClick={({ target }) =>
        target instanceof SVGCircleElement &&
        showPhotosOf(chart.kind === 'agreement' || chart.kind === 'skeletons' ? 'plant' : 'variety', target.textContent)
      }
    />
  );
}
