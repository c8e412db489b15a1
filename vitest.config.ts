import { defineConfig } from 'vitest/config';

/** Tests that need no server, and so start none. */
const unit = ['test/{domain,providers,sandbox}/**/*.test.ts', 'test/**/*.unit.test.ts'];

export default defineConfig({
  test: {
    // Most tests wait on other processes, so one more worker than a small machine has cores.
    maxWorkers: 3,
    maxConcurrency: 12,
    testTimeout: 90_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 45_000, interval: 50 } },
    env: { METADATA_SERVER_DETECTION: 'none' },
    projects: [
      { extends: true, test: { name: 'unit', include: unit } },
      {
        extends: true,
        test: {
          name: 'servers',
          include: ['test/**/*.test.ts'],
          exclude: unit,
          globalSetup: 'test/support/global-setup.ts',
        },
      },
    ],
  },
});
