import { hash } from 'node:crypto';

/** The address counts too: the same key at another address is another account. */
export function keyFingerprint(apiUrl: string, key: string): string {
  return hash('sha256', `${apiUrl} ${key}`, 'base64url').slice(0, 11);
}
