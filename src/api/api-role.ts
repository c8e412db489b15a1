/** The `api` role. It needs Postgres alone: what it commits, the workers pick up. */
import { createRegistrar } from '../ledger/bookings.js';
import type { Api } from './context.js';
import { createKeys } from './keys.js';
import { startApi, type RunningApi } from './server.js';

export interface ApiRoleOptions extends Omit<Api, 'registrar' | 'keys'> {
  host: string;
  port: number;
  appKeys: readonly string[];
  operators: readonly { name: string; key: string }[];
}

export function startApiRole({
  host,
  port,
  appKeys,
  operators,
  ...parts
}: ApiRoleOptions): Promise<RunningApi> {
  const api: Api = { ...parts, registrar: createRegistrar(parts.db), keys: createKeys(appKeys, operators) };
  return startApi(api, host, port);
}
