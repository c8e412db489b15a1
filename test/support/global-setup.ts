import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { startPostgres } from '../../src/dev/servers/postgres.js';
import { LOOPBACK } from '../../src/dev/servers/server.js';
import { startTemporal } from '../../src/dev/servers/temporal.js';
import { startEmulator } from './emulator.js';

declare module 'vitest' {
  interface ProvidedContext {
    servers: {
      postgresUrl: string;
      temporalAddress: string;
      temporalBinary: string;
      emulatorStarter: string;
    };
  }
}

/** Starts the servers that all test files share. */
export default async function setup(project: TestProject) {
  process.env.METADATA_SERVER_DETECTION = 'none';
  const progress = (line: string) => {
    if (line.includes('nstalling')) console.log(line);
  };
  const dataDir = await mkdtemp(join(tmpdir(), 'pakka-test-'));
  const [postgres, temporal] = await Promise.all([
    startPostgres({ dataDir, progress }),
    startTemporal({ headless: true, progress }),
  ]);

  // Java is slow to start, so the emulator waits until a test asks for it.
  let emulator: ReturnType<typeof startEmulator> | undefined;
  const starter = createServer((_request, response) => {
    emulator ??= startEmulator().then((started) => {
      if ('off' in started) console.warn(`${started.off} Tests that need it are skipped.`);
      return started;
    });
    emulator.then(
      (started) => response.end(JSON.stringify(started)),
      (error: unknown) => response.writeHead(500).end(String(error)),
    );
  });
  await once(starter.listen(0, LOOPBACK), 'listening');

  project.provide('servers', {
    postgresUrl: postgres.url,
    temporalAddress: temporal.address,
    temporalBinary: temporal.binary,
    emulatorStarter: `http://${LOOPBACK}:${(starter.address() as AddressInfo).port}`,
  });

  return async () => {
    starter.close();
    const started = await emulator?.catch(() => undefined);
    await Promise.all([postgres.crash(), temporal.crash(), started && 'host' in started && started.stop()]);
    await rm(dataDir, { recursive: true, force: true });
  };
}
