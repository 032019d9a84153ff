import type { ReactNode } from 'react';

const ICON = new URL('../../../resources/icon.svg', import.meta.url).href;

export function Logo({ size }: { size: number }): ReactNode {
  return <img src={ICON} width={size} height={size} alt="" draggable={false} style={{ flex: 'none' }} />;
}
