import { chown, open } from 'node:fs/promises';
import { execa } from 'execa';

/** Spawn options for Postgres's programs. The working directory is one that any account can enter. */
export interface Account {
  cwd: '/';
  uid?: number;
  gid?: number;
}

/** The current user, unless that is root, as whom Postgres refuses to run. */
export async function postgresAccount(): Promise<Account> {
  if (process.geteuid?.() !== 0) return { cwd: '/' };
  const id = async (flag: string): Promise<number> => Number((await execa('id', [flag, 'nobody'])).stdout);
  return { cwd: '/', uid: await id('-u'), gid: await id('-g') };
}

/**
 * Lets a program that runs under `account` use `paths`: `run` gets the names to call them by, and the
 * descriptors that it must inherit from 3 on.
 *
 * Another account cannot walk through a folder that only root may enter, and such a folder is not
 * ours to open up. `/proc/self/fd/N` leads straight to an inherited file, past all its parents.
 */
export async function lend<T>(
  account: Account,
  paths: string[],
  run: (names: string[], inherit: number[]) => Promise<T>,
): Promise<T> {
  const { uid, gid = -1 } = account;
  if (uid === undefined) return run(paths, []);
  if (process.platform !== 'linux')
    throw new Error('PostgreSQL refuses to run as root. Run this without sudo.');

  await Promise.all(paths.map((path) => chown(path, uid, gid)));
  const files = await Promise.all(paths.map((path) => open(path)));
  try {
    return await run(
      files.map((_, index) => `/proc/self/fd/${3 + index}`),
      files.map((file) => file.fd),
    );
  } finally {
    await Promise.all(files.map((file) => file.close()));
  }
}
