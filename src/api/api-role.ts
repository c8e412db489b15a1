/** The `api` role. It needs Postgres alone: what it commits, the workers pick up. */
import { createSessions } from '../console/sessions.js';
import { shareCalls } from '../store/db/shared-calls.js';
import { applyRequestsFor } from '../store/events/queue.js';
import { createRegistrar } from '../store/orders/bookings.js';
import type { Api } from './context.js';
import { createDoorman } from './guesses.js';
import { createKeys } from './keys.js';
import { probeRoutes } from './routes/health.js';
import { createApp, createHandler, startServer, type RunningApi } from './server.js';

interface ApiRoleOptions extends Omit<Api, 'registrar' | 'applyCharge' | 'doorman' | 'sessions'> {
  host: string;
  port: number;
  /** For a process without the role, which serves only `/healthz`, `/readyz` and `/metrics`. */
  probesOnly: boolean;
  appKeys: readonly string[];
  operators: readonly { name: string; key: string }[];
}

/** What is not applied in time stays in the queue, for the processor. */
const APPLYING_CHARGES = { batchWeight: 500, running: 2, waiting: 10, deadlineMs: 15_000 };

export function startApiRole({
  host,
  port,
  probesOnly,
  appKeys,
  operators,
  ...parts
}: ApiRoleOptions): Promise<RunningApi> {
  const api: Api = {
    ...parts,
    registrar: createRegistrar(parts.db),
    applyCharge: shareCalls<string, never>(
      (ids) => applyRequestsFor(parts.db, ids).then(() => []),
      APPLYING_CHARGES,
    ),
    doorman: createDoorman(createKeys(appKeys, operators)),
    sessions: createSessions(operators),
  };
  if (!probesOnly) return startServer(createHandler(api), host, port, api.db.log);
  const probes = createApp(api, probeRoutes);
  // Express would take a third argument for its `next`.
  return startServer((request, response) => void probes(request, response), host, port, api.db.log, {
    listeners: 1,
  });
}
