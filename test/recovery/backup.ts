import { join } from 'node:path';
import { execa } from 'execa';
import { expect } from 'vitest';
import { postgresAccount } from '../../src/dev/servers/postgres-account.js';
import { postgresPrograms } from '../../src/dev/servers/postgres-programs.js';
import type { Pakka } from '../support/pakka.js';

/** Takes a backup as docs/production.md says. Gives a function that stops Pakka and puts the backup in its place. */
export async function backUp(pakka: Pakka, folder: string) {
  const programs = await postgresPrograms(await postgresAccount(), undefined, () => undefined);
  const [dump, url] = [join(folder, 'pakka.dump'), pakka.env.DATABASE_URL!];
  const schemas = ['--schema=pakka', '--schema=pakka_finance'];
  await execa(join(programs, 'pg_dump'), ['--format=custom', ...schemas, '--file', dump, url]);
  return async () => {
    await Promise.all(pakka.processes.map((serving) => serving.stop()));
    await pakka.sql('drop schema pakka, pakka_finance cascade');
    await execa(join(programs, 'pg_restore'), ['--no-owner', '--single-transaction', '--dbname', url, dump]);
  };
}

/** Runs a command that must succeed, and gives what it printed. */
export async function run(pakka: Pakka, ...args: string[]) {
  const { exitCode, stdout, stderr } = await pakka.command(...args);
  expect(exitCode, stdout + stderr).toBe(0);
  return stdout;
}

/** An app that follows the feed with the snippets of docs/integration.md. Repeats of one id are left out. */
export function feedReader(pakka: Pakka) {
  const sequences = new Map<string, number>();
  const seen = new Set<string>();
  let after = '0';
  return async () => {
    const { body } = await pakka.app('GET', `/v1/events?after=${after}&limit=1000`);
    after = body.next;
    const items = (body.items as any[]).filter(({ id }) => !seen.has(id) && seen.add(id));
    const dropped = items.filter(({ bookingId, sequence }) => {
      if (bookingId === null) return false;
      if (sequence <= (sequences.get(bookingId) ?? 0)) return true;
      sequences.set(bookingId, sequence);
      return false;
    });
    return { items, dropped };
  };
}
