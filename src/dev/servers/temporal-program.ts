import { mkdir, readdir, rename } from 'node:fs/promises';
import { join } from 'node:path';
import which from 'which';
import { installFromConda, installOnce, isInstalled, userCache } from './install.js';
import { LOOPBACK, type Progress } from './server.js';

/** The path of the `temporal` command: from PATH, else conda-forge, else Temporal's own download. */
export async function temporalProgram(progress: Progress): Promise<string> {
  const onPath = await which('temporal', { nothrow: true });
  if (onPath) return onPath;

  const prefix = join(userCache(), 'temporal');
  if (!isInstalled(prefix) && !(await installFromConda('temporalio-cli', prefix, progress))) {
    await installOnce(prefix, "the Temporal CLI from Temporal's site", progress, () =>
      download(join(prefix, 'bin')).catch((cause: unknown) => {
        throw new Error(
          'The Temporal CLI was not found and could not be downloaded. Put "temporal" on PATH: ' +
            '"brew install temporal", or see https://docs.temporal.io/cli.',
          { cause },
        );
      }),
    );
  }
  return join(prefix, 'bin', 'temporal');
}

/** The SDK downloads the CLI only as part of starting a server, so start one and keep the program. */
async function download(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  const { TestWorkflowEnvironment } = await import('@temporalio/testing');
  const environment = await TestWorkflowEnvironment.createLocal({
    server: { ip: LOOPBACK, executable: { type: 'cached-download', downloadDir: folder } },
  });
  await environment.teardown();
  const [program] = await readdir(folder);
  if (program === undefined) throw new Error(`The download left nothing in ${folder}.`);
  await rename(join(folder, program), join(folder, 'temporal'));
}
