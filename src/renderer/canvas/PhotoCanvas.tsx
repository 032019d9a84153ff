import { useEffect, useRef, type ReactNode } from 'react';
import { t } from '#core/translate';
import { Legends } from './Legends';
import { Stage } from './stage';

export function PhotoCanvas(): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!host.current) return;
    const stage = new Stage(host.current);
    return () => stage.dispose();
  }, []);
  return (
    <>
      <Legends />
      <div ref={host} className="stage" role="application" aria-label={t('canvas.name')} />
    </>
  );
}
