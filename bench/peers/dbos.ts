/** DBOS: a workflow for each event, under the event's id, whose durable input is the stored body. */
import { DBOS } from '@dbos-inc/dbos-sdk';
import { applyPayment, databaseUrl, receive, type Payment } from './shared.js';

const onEvent = DBOS.registerWorkflow(
  (_body: string, payment: Payment) => DBOS.runStep(() => applyPayment(payment), { name: 'apply' }),
  { name: 'onEvent' },
);

DBOS.setConfig({
  name: 'peer',
  systemDatabaseUrl: databaseUrl,
  systemDatabasePoolSize: 25,
  logLevel: 'error',
});
await DBOS.launch();

receive((workflowID, body, payment) => DBOS.startWorkflow(onEvent, { workflowID })(body.toString(), payment));
