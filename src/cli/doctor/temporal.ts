import { Client, Connection, ScheduleNotFoundError } from '@temporalio/client';
import proto from '@temporalio/proto';
import { appQueue, bankQueue } from '../../domain/temporal-names.js';
import { JOBS } from '../../ledger/heartbeats.js';
import { hasSearchAttributes, registerCommand } from '../../workers/search-attributes.js';
import type { Environment } from '../environment.js';
import type { Settings } from '../settings.js';
import { temporalOf } from '../wiring.js';
import { CALL_TIMEOUT_MS, failed, passed, warned, type Finding } from './finding.js';

const { TaskQueueType } = proto.temporal.api.enums.v1;
const { TASK_QUEUE_TYPE_WORKFLOW: WORKFLOW, TASK_QUEUE_TYPE_ACTIVITY: ACTIVITY } = TaskQueueType;
/** A poll lasts up to a minute. Temporal goes on listing a poller that has died for five. */
const POLLED_WITHIN_S = 75;
const START_WORKER = 'Start `pakka serve` with the worker role';

async function checkPollers(
  client: Client,
  queue: string,
  type: proto.temporal.api.enums.v1.TaskQueueType,
  fix: string,
): Promise<Finding> {
  const { pollers } = await client.workflowService.describeTaskQueue({
    namespace: client.options.namespace,
    taskQueue: { name: queue },
    taskQueueType: type,
  });
  const since = Date.now() / 1000 - POLLED_WITHIN_S;
  const { length } = pollers.filter(({ lastAccessTime }) => Number(lastAccessTime?.seconds ?? 0) > since);
  const name = `Task queue ${queue}`;
  return length > 0
    ? passed(name, `Polled by ${length} ${length === 1 ? 'worker' : 'workers'}.`)
    : failed(name, `Nobody has polled it in the last ${POLLED_WITHIN_S} s.`, fix);
}

async function checkSchedule(client: Client, id: string): Promise<Finding> {
  const name = `Schedule ${id}`;
  try {
    const { state } = await client.schedule.getHandle(id).describe();
    const unpause = `temporal schedule toggle --unpause --namespace ${client.options.namespace} --schedule-id ${id}`;
    return state.paused ? failed(name, 'It is paused.', unpause) : passed(name, 'Active.');
  } catch (error) {
    if (!(error instanceof ScheduleNotFoundError)) throw error;
    return failed(name, 'It does not exist.', `${START_WORKER}, which creates it.`);
  }
}

export async function* checkTemporal(settings: Settings, environment: Environment): AsyncGenerator<Finding> {
  const { connection: options, namespace, taskQueue } = await temporalOf(settings, environment);
  const { address, tls, apiKey, metadata } = options;
  const connection = await Connection.connect({
    address,
    tls,
    apiKey,
    metadata,
    connectTimeout: CALL_TIMEOUT_MS,
  });
  try {
    const client = new Client({ connection, namespace });
    await client.workflowService.describeNamespace({ namespace });
    yield passed('Temporal', `Namespace ${namespace} answers.`);
    yield (await hasSearchAttributes(client))
      ? passed('Search attributes', 'Registered.')
      : warned(
          'Search attributes',
          'Missing, so workflows cannot be searched by booking or state.',
          registerCommand(namespace),
        );

    const sameQueue = `${START_WORKER}, with this TEMPORAL_NAMESPACE and TEMPORAL_TASK_QUEUE.`;
    yield* await Promise.all([
      checkPollers(client, taskQueue, WORKFLOW, sameQueue),
      checkPollers(client, bankQueue(taskQueue), ACTIVITY, `${START_WORKER} and BANK_CONCURRENCY above 0.`),
      checkPollers(client, appQueue(taskQueue), ACTIVITY, sameQueue),
      ...JOBS.map(({ name }) => checkSchedule(client, name)),
    ]);
  } finally {
    await connection.close();
  }
}
