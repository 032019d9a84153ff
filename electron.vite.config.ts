import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

export default defineConfig({
  main: {
    build: {
      // Every start loads these, and one shaken bundle loads much faster than their hundreds of files.
      externalizeDeps: {
        exclude: ['commander', 'env-paths', 'i18next', 'ml-matrix', 'p-limit', 'p-map', 'pbf', 'stubborn-fs', 'zod'],
      },
      rollupOptions: {
        input: {
          index: 'src/main/index.ts',
          cli: 'src/main/cli/index.ts',
          engine: 'src/main/engine/index.ts',
          'gpu-trial': 'src/main/engine/vision/inference/gpu-trial.ts',
          'database-thread': 'src/main/engine/store/backups/database-thread.ts',
          worker: 'src/main/engine/jobs/worker.ts',
        },
      },
    },
  },
  preload: {
    // A sandboxed preload script cannot be an ES module.
    build: { rollupOptions: { output: { format: 'cjs' } } },
  },
  renderer: {
    plugins: [react()],
    build: { minify: true, assetsInlineLimit: 0, chunkSizeWarningLimit: 2000 },
  },
});
