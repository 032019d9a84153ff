import * as Plot from '@observablehq/plot';
import { useEffect, useRef, type ReactNode } from 'react';
import type { Trace } from '#core/model/catalogue';
import { t } from '#core/translate';

const INK = 'var(--mantine-primary-color-filled)';

/** A score runs from 0 to 1, and is known only now and then. */
export function TracePlot({ trace, label, isScore }: { trace: Trace; label: string; isScore?: boolean }): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const plot = Plot.plot({
      width: 420,
      height: 250,
      marginTop: 28,
      marginBottom: 42,
      grid: true,
      ariaLabel: label,
      x: { domain: [0, 1], tickFormat: '.0%', ticks: 5, label: t('models.training.done') },
      y: { label, zero: true, nice: true, domain: isScore || trace.length === 0 ? [0, 1] : undefined },
      marks: [Plot.line(trace, { stroke: INK }), isScore ? Plot.dot(trace, { fill: INK }) : null],
    });
    host.current?.replaceChildren(plot);
  }, [trace, label, isScore]);
  return <div ref={host} />;
}
