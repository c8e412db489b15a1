import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';

export const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

export type Env = Record<string, string | undefined>;

/** Nothing of the caller's own settings or `.env` reaches the process. */
export const isolated = (env: Env) => ({
  cwd: tmpdir(),
  env: {
    PATH: process.env.PATH,
    METADATA_SERVER_DETECTION: 'none',
    TEMPORAL_CONFIG_FILE: '/no/such/file',
    ...env,
  },
});

/** Runs a `pakka` command to its end. It does not throw on a non-zero exit. */
export function runCommand(env: Env, ...args: string[]) {
  return execa(process.execPath, [MAIN, ...args], { ...isolated(env), extendEnv: false, reject: false });
}

export interface Serving {
  child: ChildProcess;
  /** Empty without the api role. */
  url: string;
  /** Its log so far, a parsed object a line. */
  logs: any[];
  /** Sends the signal and gives the exit code. */
  stop(signal?: NodeJS.Signals): Promise<number | null>;
}

/** Starts `pakka serve`, and waits until it has logged `until`. */
export async function serve(
  env: Env,
  roles = 'api,worker,subscriber',
  until = 'started',
  main = MAIN,
): Promise<Serving> {
  const child = spawn(process.execPath, [main, 'serve', '--roles', roles], isolated(env));
  const exited = once(child, 'close').then(([code]) => code as number | null);
  const logs: any[] = [];
  let stderr = '';
  child.stderr.on('data', (chunk) => (stderr += chunk));
  const logged = new Promise<true>((resolve) => {
    createInterface(child.stdout).on('line', (line) => {
      if (process.env.SHOW_LOGS) console.log(line);
      logs.push(JSON.parse(line));
      if (logs.at(-1).msg === until) resolve(true);
    });
  });
  if ((await Promise.race([logged, exited])) !== true) throw new Error(`pakka serve ended: ${stderr}`);
  const port = logs.find(({ msg }) => msg === 'listening')?.port;
  return {
    child,
    url: port ? `http://127.0.0.1:${port}` : '',
    logs,
    stop: (signal = 'SIGKILL') => (child.kill(signal), exited),
  };
}

/** Starts a worker, and ends it. Gives `started`, or what it said as it refused to. */
export function tryToServe(env: Env) {
  return serve(env, 'worker').then((serving) => serving.stop().then(() => 'started'), String);
}
