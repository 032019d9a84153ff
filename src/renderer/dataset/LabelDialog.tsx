import type { ReactNode } from 'react';

export function LabelDialog(): ReactNode {
  return null;
}
