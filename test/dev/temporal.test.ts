import { join } from 'node:path';
import { Client, Connection } from '@temporalio/client';
import { expect, onTestFinished, test } from 'vitest';
import { startTemporal } from '../../src/dev/servers/temporal.js';
import { freshNamespace } from '../support/servers.js';
import { privateFolder } from './folder.js';

async function connect(address: string, namespace = 'default') {
  const connection = await Connection.connect({ address });
  onTestFinished(() => connection.close());
  return new Client({ connection, namespace });
}

test('serves its Web UI, and keeps workflows through a crash', async () => {
  const temporal = await startTemporal({ dbFile: join(await privateFolder(), 'temporal', 'state.db') });
  onTestFinished(() => temporal.stop());
  expect((await fetch(`${temporal.uiUrl}/api/v1/namespaces/default`)).status).toBe(200);
  const { workflow } = await connect(temporal.address);
  await workflow.start('Any', { workflowId: 'kept', taskQueue: 'none' });

  await temporal.crash();
  await temporal.start();
  const restarted = await connect(temporal.address);
  expect((await restarted.workflow.getHandle('kept').describe()).status.name).toBe('RUNNING');
});

test('does not round a short timer up to a second', async () => {
  const { address, namespace } = await freshNamespace();
  const { workflow } = await connect(address, namespace);
  const lived: number[] = [];
  for (const workflowId of ['a', 'b', 'c', 'd', 'e']) {
    const handle = await workflow.start('Any', { workflowId, taskQueue: 'none', workflowRunTimeout: 100 });
    await expect(handle.result()).rejects.toThrow('timed out');
    const { startTime, closeTime } = await handle.describe();
    lived.push(Number(closeTime) - Number(startTime));
  }
  // The best of several, as other tests load the machine.
  expect(Math.min(...lived)).toBeLessThan(700);
});
