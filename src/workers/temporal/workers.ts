import { fileURLToPath } from 'node:url';
import { Client } from '@temporalio/client';
import {
  NativeConnection,
  Worker,
  type NativeConnectionOptions,
  type WorkerOptions,
} from '@temporalio/worker';
import { appQueue, bankQueue } from '../../contracts/temporal-names.js';

export const BUNDLE_PATH = fileURLToPath(new URL('../../workflow-bundle.js', import.meta.url));

export interface TemporalOptions {
  connection: NativeConnectionOptions;
  namespace: string;
  taskQueue: string;
  /** Bank calls at once in this process. At 0 it leaves them to others. */
  bankConcurrency: number;
  /** Bank attempts a second, across all processes. */
  bankRate: number;
  /** Retries of calls to the app at once in this process. */
  appRetries: number;
}

export interface QueueActivities {
  main: object;
  bank: object;
  app: object;
}

export interface TemporalWorkers {
  client: Client;
  /** Settles when any of the workers has stopped. */
  ended: Promise<void>;
  stop: () => Promise<void>;
}

/** Long enough for a bank call under way to record its answer. */
const DRAIN_MS = 20_000;
/**
 * The SDK stops workflow code that has run for five seconds by the clock, as it has if the whole process was frozen, and
 * Node may then abort. The option is read by the SDK, but is not among its documented ones.
 */
const SURVIVE_A_FREEZE = { isolateExecutionTimeout: '60s' };

/**
 * Connects, and polls Pakka's three task queues.
 * @param beforePolling If it throws, nothing is polled.
 */
export async function startTemporalWorkers(
  options: TemporalOptions,
  activities: QueueActivities,
  beforePolling?: (client: Client) => Promise<void>,
): Promise<TemporalWorkers> {
  const { namespace, taskQueue, bankConcurrency, bankRate, appRetries } = options;
  const queues: WorkerOptions[] = [
    {
      taskQueue,
      activities: activities.main,
      workflowBundle: { codePath: BUNDLE_PATH },
      // More at once is no faster, and on a starved machine they all run out their ten seconds together.
      maxConcurrentWorkflowTaskExecutions: 64,
      maxCachedWorkflows: 300,
      // How long a query or a signal waits for a worker that has died.
      stickyQueueScheduleToStartTimeout: '3s',
    },
    {
      taskQueue: appQueue(taskQueue),
      activities: activities.app,
      maxConcurrentActivityTaskExecutions: appRetries,
    },
  ];
  if (bankConcurrency > 0) {
    queues.push({
      taskQueue: bankQueue(taskQueue),
      activities: activities.bank,
      maxConcurrentActivityTaskExecutions: bankConcurrency,
      maxTaskQueueActivitiesPerSecond: bankRate,
    });
  }

  const connection = await NativeConnection.connect(options.connection);
  const client = new Client({ connection, namespace });
  const workers: Worker[] = [];
  const runs: Promise<void>[] = [];
  async function stop(): Promise<void> {
    for (const worker of workers) if (worker.getState() === 'RUNNING') worker.shutdown();
    await Promise.allSettled(runs);
    await connection.close();
  }
  try {
    await beforePolling?.(client);
    for (const queue of queues) {
      const worker = await Worker.create({
        ...queue,
        ...SURVIVE_A_FREEZE,
        connection,
        namespace,
        shutdownGraceTime: DRAIN_MS,
        shutdownForceTime: DRAIN_MS,
      });
      workers.push(worker);
      runs.push(worker.run());
      runs.at(-1)?.catch(() => undefined);
    }
  } catch (error) {
    await stop();
    throw error;
  }
  return { client, ended: Promise.race(runs), stop };
}
