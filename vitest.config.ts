import { defineConfig } from 'vitest/config';

export default defineConfig({
  // By default a core is left idle, which on two cores is half of them.
  test: {
    maxWorkers: '100%',
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/seed.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
