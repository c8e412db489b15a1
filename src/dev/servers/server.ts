import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import getPort, { clearLockedPorts } from 'get-port';

export const LOOPBACK = '127.0.0.1';

const READY_WITHIN_MS = 120_000;
const READY_POLL_MS = 25;
const STOP_WITHIN_MS = 10_000;
const OUTPUT_KEPT_CHARS = 4_000;

/** Takes one line for the person who is waiting. */
export type Progress = (line: string) => void;

export interface Server {
  /** Stops it cleanly, and waits until it has gone. */
  stop(): Promise<void>;
  /** Ends it without letting it finish anything. */
  crash(): Promise<void>;
  /** Brings it back, on the same port and data, after `stop` or `crash`. */
  start(): Promise<void>;
}

interface Program {
  file: string;
  args: string[];
  options?: Pick<SpawnOptions, 'cwd' | 'env' | 'uid' | 'gid'>;
  /** Open files that it inherits as descriptors 3, 4 and so on. */
  inherit?: number[];
  signals: { stop: NodeJS.Signals; crash: NodeJS.Signals };
  isReady(output: string): boolean | Promise<boolean>;
}

interface Running {
  end(how: 'stop' | 'crash'): Promise<void>;
}

/** The preferred port if it is free, otherwise any other. */
export function freePort(preferred?: number): Promise<number> {
  if (preferred === undefined) return getPort({ host: LOOPBACK });
  // get-port withholds a port that it gave out lately, even when its server has stopped since.
  clearLockedPorts();
  return getPort({ host: LOOPBACK, port: preferred });
}

/** Starts a server, and gives the controls to stop it and start it again. */
export async function startServer(launchOnce: () => Promise<Running>): Promise<Server> {
  let running: Running | undefined = await launchOnce();
  const end = async (how: 'stop' | 'crash'): Promise<void> => {
    await running?.end(how);
    running = undefined;
  };
  return {
    stop: () => end('stop'),
    crash: () => end('crash'),
    start: async () => {
      running ??= await launchOnce();
    },
  };
}

/** Runs a server program until it is ready. It never outlives this process. */
export async function launch(program: Program): Promise<Running> {
  // In its own process group Ctrl-C passes it by, so Pakka can drain before its stores go away.
  const child = spawn(program.file, program.args, {
    ...program.options,
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe', ...(program.inherit ?? [])],
  });
  const { pid } = child;
  if (pid === undefined) throw (await once(child, 'error'))[0];
  const dismissGuard = guard(pid, program.signals.stop);
  const exited = once(child, 'exit').then(dismissGuard);

  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream?.on('data', (chunk: Buffer) => (output = (output + chunk.toString()).slice(-OUTPUT_KEPT_CHARS)));
  }

  const end = async (how: 'stop' | 'crash'): Promise<void> => {
    child.kill(program.signals[how]);
    const overdue = setTimeout(() => child.kill(program.signals.crash), STOP_WITHIN_MS);
    await exited;
    clearTimeout(overdue);
  };

  const deadline = Date.now() + READY_WITHIN_MS;
  while (!(await program.isReady(output))) {
    const gone = child.exitCode !== null || child.signalCode !== null;
    await sleep(READY_POLL_MS);
    if (gone || Date.now() > deadline) {
      await end('crash');
      throw new Error(`${basename(program.file)} did not start:\n${output.trim()}`);
    }
  }
  return { end };
}

/**
 * Signals `pid` when this process ends. No exit handler runs after SIGKILL, but the kernel still
 * closes the pipe that this shell is reading.
 */
export function guard(pid: number, signal: NodeJS.Signals): () => void {
  const shell = spawn('/bin/sh', ['-c', `read line; kill -s ${signal.replace('SIG', '')} ${pid}`], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  return () => void shell.kill('SIGKILL');
}
