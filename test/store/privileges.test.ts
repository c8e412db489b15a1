import pg from 'pg';
import { expect, test } from 'vitest';
import { startPakka, unique } from '../support/pakka.js';
import { runCommand } from '../support/process.js';
import { freshDatabase } from '../support/servers.js';

/** The URL of a role that may not create schemas, in a database where an administrator has made these for it. */
async function limitedUrl(...schemas: string[]) {
  const url = new URL(await freshDatabase());
  const role = unique('limited');
  const administrator = new pg.Client(url.href);
  await administrator.connect();
  const statements = schemas.map((schema) => `create schema ${schema} authorization ${role}`);
  await administrator
    .query([`create role ${role} login password 'secret'`, ...statements].join(';'))
    .finally(() => administrator.end());
  return Object.assign(url, { username: role, password: 'secret' }).href;
}

test('`migrate` needs no CREATE on the database when the schemas exist', async () => {
  const env = { DATABASE_URL: await limitedUrl('pakka', 'pakka_finance') };
  expect(await runCommand(env, 'migrate')).toMatchObject({
    stderr: '',
    stdout: expect.stringContaining('0004_finance'),
  });
  expect(await runCommand(env, 'migrate')).toMatchObject({ stdout: 'The schema is up to date.' });
});

test('nor does `serve`', async (context) => {
  const pakka = await startPakka({ DATABASE_URL: await limitedUrl('pakka', 'pakka_finance') }, null);
  context.onTestFinished(() => pakka.stop());
  await pakka.start('api');
  const { id } = await pakka.book();
  expect(await pakka.sql('select id, amount from pakka_finance.bookings')).toEqual([
    { id, amount: '500.00' },
  ]);
});

test('a schema that is missing and cannot be made is named, with the statement that makes it', async () => {
  const url = await limitedUrl('pakka');
  expect(await runCommand({ DATABASE_URL: url }, 'migrate')).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining(`create schema pakka_finance authorization ${new URL(url).username};`),
  });
});
