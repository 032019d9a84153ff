import { useEffect, useRef, type ReactNode } from 'react';
import { t } from '../../core/translate';
import { Stage } from './stage';

export function PhotoCanvas(): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!host.current) return;
    const stage = new Stage(host.current);
    return () => stage.dispose();
  }, []);
  return <div ref={host} className="stage" role="application" aria-label={t('canvas.name')} />;
}
