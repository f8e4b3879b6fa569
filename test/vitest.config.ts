import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const MOCKS_A_MODULE = 'test/target/target.test.ts';

export default defineConfig({
  test: {
    setupFiles: ['test/support/setup.ts'],
    testTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 10 } },
    experimental: { fsModuleCache: true },
    maxWorkers: availableParallelism(),
    projects: [
      // Loading the source afresh for each file would take a quarter of the run.
      {
        extends: true,
        test: { name: 'shared', include: ['test/**/*.test.{ts,tsx}'], exclude: [MOCKS_A_MODULE], isolate: false },
      },
      { extends: true, test: { name: 'isolated', include: [MOCKS_A_MODULE] } },
    ],
    root: '.',
  },
});
