import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import type { TestContext } from 'vitest';
import type { Env } from '../support/process.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

type Finishing = Pick<TestContext, 'onTestFinished'>;

export async function emptyFolder({ onTestFinished }: Finishing) {
  const folder = await mkdtemp(join(tmpdir(), 'pakka-user-'));
  onTestFinished(() => rm(folder, { recursive: true, force: true, maxRetries: 10 }));
  return folder;
}

/** Runs Node until the test ends. Of the caller's environment it gets only what finds the server programs. */
export function startNode({ onTestFinished }: Finishing, cwd: string, env: Env, ...args: string[]) {
  const { PATH, HOME, XDG_CACHE_HOME, JAVA_HOME } = process.env;
  const child = execa(process.execPath, args, {
    cwd,
    env: { PATH, HOME, XDG_CACHE_HOME, JAVA_HOME, METADATA_SERVER_DETECTION: 'none', ...env },
    extendEnv: false,
    reject: false,
    all: true,
  });
  let output = '';
  child.all.on('data', (chunk) => (output += chunk));
  const stop = (signal: NodeJS.Signals = 'SIGINT') => (child.kill(signal), child);
  onTestFinished(() => stop().then(() => undefined));
  return {
    pid: child.pid!,
    ended: () => child,
    stop,
    /** Waits until it has printed `text`, and gives all that it has printed. */
    async says(text: string) {
      await new Promise<void>((resolve, reject) => {
        const check = () => (output.includes(text) ? resolve() : undefined);
        child.all.on('data', check);
        check();
        void child.then(() => reject(new Error(`It ended before saying "${text}":\n${output}`)));
      });
      return output;
    },
  };
}
