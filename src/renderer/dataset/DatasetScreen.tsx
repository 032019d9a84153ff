import type { ReactNode } from 'react';

export function DatasetScreen(): ReactNode {
  return null;
}
