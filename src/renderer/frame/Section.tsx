import { Text } from '@mantine/core';
import type { ReactNode } from 'react';

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section aria-label={title}>
      <Text className="heading" mb={4}>
        {title}
      </Text>
      {children}
    </section>
  );
}
