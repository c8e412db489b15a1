import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { lock } from 'proper-lockfile';
import which from 'which';
import type { Progress } from './server.js';

const PROGRESS_EVERY_MS = 5_000;
const WAIT_FOR_OTHER_INSTALL = { retries: 3_600, factor: 1, minTimeout: 500 };

/** Where this user's installed programs are kept, for all checkouts. */
export function userCache(): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'pakka');
}

export function isInstalled(folder: string): boolean {
  return existsSync(join(folder, '.installed'));
}

/**
 * Has `fill` create `folder`, once, however many processes ask together. A marker says that it is
 * whole, since a conda prefix cannot be built elsewhere and renamed.
 */
export async function installOnce(
  folder: string,
  what: string,
  progress: Progress,
  fill: () => Promise<unknown>,
): Promise<void> {
  progress(`Installing ${what} into ${folder} (first run only)`);
  const began = Date.now();
  const ticker = setInterval(
    () => progress(`Still installing ${what} (${Math.round((Date.now() - began) / 1000)} s)`),
    PROGRESS_EVERY_MS,
  );
  try {
    await runForAllUsers('mkdir', ['-p', join(folder, '..')]);
    const release = await lock(folder, { realpath: false, retries: WAIT_FOR_OTHER_INSTALL });
    try {
      if (isInstalled(folder)) return;
      await rm(folder, { recursive: true, force: true });
      await fill();
      await writeFile(join(folder, '.installed'), '');
    } finally {
      await release();
    }
  } finally {
    clearInterval(ticker);
  }
}

/** Installs a conda-forge package into `prefix`. False where there is no micromamba, mamba or conda. */
export async function installFromConda(spec: string, prefix: string, progress: Progress): Promise<boolean> {
  const found = await Promise.all(
    ['micromamba', 'mamba', 'conda'].map((name) => which(name, { nothrow: true })),
  );
  // A shell set up for conda often has it as a function, off PATH, and names the program in a variable.
  const conda = [...found, process.env.MAMBA_EXE, process.env.CONDA_EXE].find(Boolean);
  if (!conda) return false;

  await installOnce(prefix, `${spec} from conda-forge`, progress, async () => {
    // Files linked from the user's own package cache would keep the modes they were unpacked with.
    const downloads = `${prefix}.downloads`;
    await mkdir(downloads, { recursive: true });
    const args = ['create', '--yes', '--quiet', '--override-channels', '-c', 'conda-forge', '-p', prefix];
    try {
      await runForAllUsers(conda, [...args, spec], { CONDA_PKGS_DIRS: downloads });
    } finally {
      await rm(downloads, { recursive: true, force: true });
    }
  });
  return true;
}

/** What it creates is readable whatever the umask, because root's Postgres runs under another account. */
function runForAllUsers(file: string, args: string[], env: Record<string, string> = {}): Promise<unknown> {
  return execa('/bin/sh', ['-c', 'umask 022 && exec "$0" "$@"', file, ...args], { env, stdin: 'ignore' });
}
