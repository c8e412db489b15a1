import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { historyToJSON } from '@temporalio/common/proto-utils';
import { DefaultLogger, Runtime, Worker, type History } from '@temporalio/worker';

const FOLDER = fileURLToPath(new URL('../histories', import.meta.url));
export const BUNDLE = fileURLToPath(new URL('../../dist/workflow-bundle.js', import.meta.url));

export interface Named {
  workflowId: string;
  history: any;
}

/** Leaves out what names the machine: its workers, their own queues, and paths in stack traces. */
function scrubbed(key: string, value: any) {
  if (key === 'stackTrace') return undefined;
  if (key === 'identity') return 'worker';
  return value?.kind === 'TASK_QUEUE_KIND_STICKY' ? { ...value, name: 'sticky' } : value;
}

export function historyText(history: History) {
  const { events } = JSON.parse(historyToJSON(history), scrubbed) as { events: object[] };
  const lines = events.map((event) => JSON.stringify(event));
  return `{"events": [\n${lines.join(',\n')}\n]}\n`;
}

export function saveHistory(name: string, history: History) {
  writeFileSync(join(FOLDER, `${name}.json`), historyText(history));
}

export function savedHistories(): Named[] {
  return readdirSync(FOLDER, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.json'))
    .map((file) => ({ workflowId: file, history: JSON.parse(readFileSync(join(FOLDER, file), 'utf8')) }));
}

export function silenceReplays() {
  Runtime.install({
    logger: new DefaultLogger('ERROR', () => undefined),
    telemetryOptions: { logging: { filter: { core: 'ERROR', other: 'ERROR' }, forward: {} } },
  });
}

/** The error of each history that this code cannot replay. */
export async function replayErrors(code: string, histories: Named[]) {
  const errors: Record<string, Error> = {};
  let replayed = 0;
  for await (const { workflowId, error } of Worker.runReplayHistories(
    { workflowBundle: { code } },
    histories,
  )) {
    replayed += 1;
    if (error) errors[workflowId] = error;
  }
  if (replayed !== histories.length)
    throw new Error(`Only ${replayed} of ${histories.length} histories were replayed.`);
  return errors;
}
