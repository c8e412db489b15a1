/**
 * Makes the upgrade test's fixture with a released build: its service, its sandbox and its servers.
 *
 *   npx tsx test/upgrade/make-fixture.ts BUILT_CHECKOUT FOLDER
 */
import { copyFile, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Client, Connection } from '@temporalio/client';
import { execa } from 'execa';
import { APP_KEY, CREDENTIALS, pakkaSettings } from '../support/credentials.js';
import { historyText } from '../support/histories.js';
import { startMerchant } from '../support/merchant.js';
import { serve } from '../support/process.js';
import { getJson, readAnswers } from './answers.js';
import { appBeforeUpgrade, CLOSED_RUNS, stageOf, whileWorkerIsDown, whileWorkerRuns } from './scenes.js';

/** Long enough that nothing which is left waiting moves on while the fixture is made. */
const WAITS = { BANK_HOLD: '5m', BANK_TIMEOUT: '2m', RECOVER_EVERY: '1h', AUDIT_EVERY: '1h' };

const [checkout, folder] = process.argv.slice(2);
if (!checkout || !folder) throw new Error('Give the path of a built checkout, and the folder to write.');
const released = (path: string) => import(resolve(checkout, 'dist', path));

/** Plain statements that any client can send to any supported Postgres. Event bodies stay readable. */
async function dump(databaseUrl: string) {
  const account = await (await released('cli/stack/postgres-account.js')).postgresAccount();
  const programs = await (await released('cli/stack/postgres-programs.js')).postgresPrograms(account);
  const { stdout } = await execa(
    join(programs, 'pg_dump'),
    ['--no-owner', '--rows-per-insert=1000', '--schema=pakka', '--schema=pakka_finance', databaseUrl],
    { env: { PGTZ: 'UTC', PGOPTIONS: '-c bytea_output=escape' } },
  );
  return stdout.replace(/^(--.*|\\(un)?restrict .*|SET transaction_timeout .*)?\n/gm, '');
}

/** One entry a line, so that the file is short and can be searched. */
function listsText(lists: Record<string, unknown>) {
  const entries = (list: unknown[]) => `[\n${list.map((entry) => JSON.stringify(entry)).join(',\n')}\n]`;
  const members = Object.entries(lists).map(
    ([name, value]) => `"${name}": ${Array.isArray(value) ? entries(value) : JSON.stringify(value)}`,
  );
  return `{\n${members.join(',\n')}\n}\n`;
}

const scratch = await mkdtemp(join(tmpdir(), 'pakka-fixture-'));
const stateFile = join(scratch, 'bank.jsonl');
const stops: (() => unknown)[] = [() => rm(scratch, { recursive: true, force: true })];
try {
  const postgres = await (await released('cli/stack/postgres.js')).startPostgres({ dataDir: scratch });
  stops.push(() => postgres.crash());
  const server = await (await released('cli/stack/temporal.js')).startTemporal({ headless: true });
  stops.push(() => server.crash());
  const sandbox = await (await released('sandbox/index.js')).startSandbox({ ...CREDENTIALS, stateFile });
  const merchant = await startMerchant(appBeforeUpgrade);
  const temporal = new Client({ connection: await Connection.connect({ address: server.address }) });
  stops.push(sandbox.close, merchant.close, () => temporal.connection.close());

  const env = {
    ...{ ...pakkaSettings(sandbox.url), ...merchant.settings, ...WAITS },
    ...{ DATABASE_URL: postgres.url, TEMPORAL_ADDRESS: server.address },
  };
  const main = resolve(checkout, 'dist/cli/main.js');
  const worker = await serve(env, 'worker', 'started', main);
  stops.push(() => worker.stop());
  const api = await serve(env, 'api', 'started', main);
  stops.push(() => api.stop());
  await sandbox.controls.configure({ webhookUrl: api.url });

  const stage = stageOf(api.url, APP_KEY, sandbox.controls, temporal);
  await whileWorkerRuns(stage);
  await worker.stop('SIGKILL');
  const { items: read, next } = await getJson(api.url, '/v1/events?limit=1000');
  await whileWorkerIsDown(stage);

  await rm(join(folder, 'histories'), { recursive: true, force: true });
  await mkdir(join(folder, 'histories'), { recursive: true });
  for await (const { workflowId, runId, type, status } of temporal.workflow.list()) {
    const isOpen = status.name === 'RUNNING' && /^(Payment|Deliver)/.test(type);
    if (!isOpen && !CLOSED_RUNS.includes(workflowId)) continue;
    const history = await temporal.workflow.getHandle(workflowId, runId).fetchHistory();
    await writeFile(join(folder, 'histories', `${workflowId}.json`), historyText(history));
  }
  await copyFile(stateFile, join(folder, 'bank.jsonl'));
  await writeFile(join(folder, 'dump.sql'), await dump(postgres.url));
  const facts = {
    madeAt: new Date().toISOString(),
    feedCursor: { next, entriesRead: read.length },
    accepted: merchant.received.flatMap(({ path, id, answer }) =>
      path === '/notify' && answer === 204 ? [id] : [],
    ),
  };
  await writeFile(join(folder, 'facts.json'), listsText(facts));
  await writeFile(join(folder, 'answers.json'), listsText(await readAnswers(api.url, postgres.url)));
} finally {
  for (const stop of stops.reverse()) await stop();
}
