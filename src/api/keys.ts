import { hash } from 'node:crypto';

export type Role = 'app' | 'operator';

export interface Caller {
  role: Role;
  name: string;
}

/** Says whose key this is. */
export type Keys = (key: string) => Caller | undefined;

/** Keys are looked up by digest, so the time taken says nothing of how close a guess was. */
export function createKeys(
  appKeys: readonly string[],
  operators: readonly { name: string; key: string }[],
): Keys {
  const callers = new Map<string, Caller>();
  for (const key of appKeys) callers.set(hash('sha256', key), { role: 'app', name: 'app' });
  for (const { name, key } of operators) callers.set(hash('sha256', key), { role: 'operator', name });
  return (key) => callers.get(hash('sha256', key));
}
