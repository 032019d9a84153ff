import type { ReactNode } from 'react';

export function ModelsScreen(): ReactNode {
  return null;
}
