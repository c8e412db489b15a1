import { existsSync } from 'node:fs';
import { readdir, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { freePort, launch, LOOPBACK, startServer, type Progress, type Server } from './server.js';

/** A small heap and the quick compiler alone: it starts sooner and leaves the cores to Pakka. */
const JAVA_OPTIONS = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', '-Djava.net.preferIPv4Stack=true'];

export interface EmulatorOptions {
  port?: number;
  progress?: Progress;
}

/** It keeps everything in memory: topics and subscriptions are gone after a stop. */
interface Emulator extends Server {
  host: string;
  /** It is the user's own, from `PUBSUB_EMULATOR_HOST`, and the controls do nothing. */
  external: boolean;
}

/** An emulator whose address is known before it runs, so that nothing has to wait for Java. */
interface FoundEmulator {
  host: string;
  start(): Promise<Emulator>;
}

/** Finds Google's Pub/Sub emulator, to run on loopback, or says in one line why it is `off`. */
export async function findEmulator(
  ownHost: string | undefined,
  options: EmulatorOptions = {},
): Promise<FoundEmulator | { off: string }> {
  if (ownHost) {
    const leave = (): Promise<void> => Promise.resolve();
    const emulator = { host: ownHost, external: true, stop: leave, crash: leave, start: leave };
    return { host: ownHost, start: () => Promise.resolve(emulator) };
  }

  const jar = await findJar();
  if (!jar) {
    return {
      off: 'Pub/Sub is off: no emulator found. Run "gcloud components install pubsub-emulator" or set PUBSUB_EMULATOR_HOST.',
    };
  }
  const java = await findJava();
  if (!java)
    return { off: 'Pub/Sub is off: its emulator needs Java. Install it or set PUBSUB_EMULATOR_HOST.' };

  const port = await freePort(options.port);
  const host = `${LOOPBACK}:${port}`;
  return {
    host,
    async start() {
      options.progress?.('Starting the Pub/Sub emulator');
      const server = await startServer(() =>
        launch({
          file: java,
          args: [...JAVA_OPTIONS, '-jar', jar, `--host=${LOOPBACK}`, `--port=${port}`],
          signals: { stop: 'SIGKILL', crash: 'SIGKILL' },
          isReady: (output) => output.includes('Server started'),
        }),
      );
      return { ...server, host, external: false };
    },
  };
}

/** `gcloud` is `bin/gcloud` under the SDK's root, which saves asking it. */
async function findJar(): Promise<string | undefined> {
  const gcloud = await which('gcloud', { nothrow: true });
  if (!gcloud) return undefined;
  const folder = join(await realpath(gcloud), '../../platform/pubsub-emulator/lib');
  const jar = existsSync(folder) && (await readdir(folder)).find((name) => name.endsWith('.jar'));
  return jar ? join(folder, jar) : undefined;
}

/** It has to run: macOS has a `java` that only offers to install one. */
async function findJava(): Promise<string | undefined> {
  const java = process.env.JAVA_HOME ? join(process.env.JAVA_HOME, 'bin', 'java') : 'java';
  const { failed } = await execa(java, ['-version'], { reject: false });
  return failed ? undefined : java;
}
