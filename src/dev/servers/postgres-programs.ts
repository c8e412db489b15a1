import { existsSync } from 'node:fs';
import { readdir, realpath } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { installFromConda, isInstalled, userCache } from './install.js';
import type { Account } from './postgres-account.js';
import type { Progress } from './server.js';

const OLDEST_MAJOR = 14;
const MAJOR_TO_INSTALL = 17;

/** Root's own cache is in its home, where the account that runs Postgres could not reach it. */
const ROOT_CACHE = '/var/cache/pakka';

/** Folders in which Debian, Red Hat and Homebrew keep one subfolder a version, off PATH. */
const VERSIONED = [
  { parent: '/usr/lib/postgresql', name: /^\d+$/ },
  { parent: '/usr', name: /^pgsql-\d+$/ },
  { parent: '/opt/homebrew/opt', name: /^postgresql@\d+$/ },
  { parent: '/usr/local/opt', name: /^postgresql@\d+$/ },
];

/**
 * The folder that holds `postgres` and `initdb`, installed first if need be. Existing data needs
 * the `major` version that wrote it.
 */
export async function postgresPrograms(
  account: Account,
  major: number | undefined,
  progress: Progress,
): Promise<string> {
  for (const folder of await installedFolders()) {
    const found = await majorOf(folder, account);
    if (major === undefined ? found >= OLDEST_MAJOR : found === major) return folder;
  }

  const wanted = major ?? MAJOR_TO_INSTALL;
  const prefix = join(account.uid === undefined ? userCache() : ROOT_CACHE, `postgresql-${wanted}`);
  if (isInstalled(prefix) || (await installFromConda(`postgresql=${wanted}`, prefix, progress))) {
    return join(prefix, 'bin');
  }
  const debian = major === undefined ? 'postgresql' : `postgresql-${major}`;
  throw new Error(
    `PostgreSQL ${major ?? `${OLDEST_MAJOR} or later`} was not found. Install it with ` +
      `"sudo apt-get install ${debian}" (Debian, Ubuntu) or "brew install postgresql@${wanted}" (macOS).`,
  );
}

async function installedFolders(): Promise<string[]> {
  const onPath = (await which('postgres', { all: true, nothrow: true })) ?? [];
  // What is on PATH may be a lone link, with no `initdb` beside it.
  const folders = await Promise.all(onPath.map(async (file) => dirname(await realpath(file))));
  for (const { parent, name } of VERSIONED.filter(({ parent }) => existsSync(parent))) {
    const versions = (await readdir(parent)).filter((entry) => name.test(entry));
    folders.push(
      ...versions
        .sort()
        .reverse()
        .map((version) => join(parent, version, 'bin')),
    );
  }
  return folders.filter((folder) => existsSync(join(folder, 'initdb')));
}

/** NaN when `account` cannot run it. */
async function majorOf(folder: string, account: Account): Promise<number> {
  const { stdout } = await execa(join(folder, 'postgres'), ['--version'], { ...account, reject: false });
  return Number(/\(PostgreSQL\) (\d+)/.exec(stdout)?.[1]);
}
