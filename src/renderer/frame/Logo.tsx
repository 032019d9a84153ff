import type { ReactNode } from 'react';

export function Logo({ size }: { size: number }): ReactNode {
  return (
    <svg width={size} height={size} viewBox="0 0 32 32" aria-hidden style={{ flex: 'none' }}>
      <rect width="32" height="32" rx="8" fill="#087f5b" />
      <path
        d="M14 26l2-7-2-6 2-7M16 19l8-6M14 13l-6-4"
        fill="none"
        stroke="#fff"
        strokeWidth="1.8"
        strokeLinejoin="round"
      />
      {[
        [14, 26],
        [16, 19],
        [14, 13],
        [16, 6],
        [24, 13],
        [8, 9],
      ].map(([x, y]) => (
        <circle key={`${x},${y}`} cx={x} cy={y} r="2.1" fill="#f0e442" />
      ))}
    </svg>
  );
}
