/** What `pakka dev` keeps in its folder, besides the servers' data. Only its owner can read any of it. */
import { randomBytes } from 'node:crypto';
import { chmod, mkdir, rename, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { lock } from 'proper-lockfile';
import { readEnvFile } from '../cli/environment.js';
import { Failure } from '../cli/failure.js';
import type { Environment } from '../cli/settings.js';
import type { BankKeys } from './bank-keys.js';

/** Waits just long enough for the lock of a process that was killed to go stale. */
const LOCKING = { stale: 5000, update: 1000, retries: { retries: 26, factor: 1, minTimeout: 250 } };

/** Creates the folder and takes it for this process. Gives the function that lets it go. */
export async function claimFolder(folder: string): Promise<() => Promise<void>> {
  await mkdir(folder, { recursive: true });
  await chmod(folder, 0o700);
  await writeFile(join(folder, '.gitignore'), '*\n', { mode: 0o600 });
  // A laptop that sleeps lets the lock go stale. Postgres still refuses a second server on its data.
  const options = { ...LOCKING, lockfilePath: join(folder, 'lock'), onCompromised: () => undefined };
  return lock(folder, options).catch((error: unknown) => {
    if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') throw error;
    const url = readEnvFile(join(folder, 'env')).PAKKA_URL;
    throw new Failure(
      `Another \`pakka dev\` is using ${resolve(folder)}${url ? `, at ${url}` : ''}. Stop it, or start this one in another folder.`,
    );
  });
}

/** Spelt so that both a shell and a `.env` reader get the value back. */
function assignment([name, value]: [string, string]): string {
  if (/^[\w@%+=:,./-]+$/.test(value)) return `${name}=${value}\n`;
  if (!value.includes("'")) return `${name}='${value}'\n`;
  if (!/["$`\\]/.test(value)) return `${name}="${value}"\n`;
  throw new Failure(`${name} must not hold both ' and one of " $ \` \\.`);
}

export async function writeEnvFile(path: string, environment: Environment): Promise<void> {
  await writeFile(`${path}.new`, Object.entries(environment).map(assignment).join(''), { mode: 0o600 });
  await rename(`${path}.new`, path);
}

export type Secrets = BankKeys & Record<'API_KEYS' | 'OPERATOR_KEYS' | 'APP_SECRET', string>;

function newSecrets(): Secrets {
  const random = (): string => randomBytes(16).toString('hex');
  return {
    API_KEYS: `app_${random()}`,
    OPERATOR_KEYS: `dev:op_${random()}`,
    APP_SECRET: `whsec_${randomBytes(32).toString('base64')}`,
    RAZORPAY_KEY_ID: 'rzp_test_sandbox',
    RAZORPAY_KEY_SECRET: random(),
    RAZORPAY_WEBHOOK_SECRETS: random(),
    STRIPE_SECRET_KEY: `sk_test_${random()}`,
    STRIPE_WEBHOOK_SECRETS: `whsec_${random()}`,
  };
}

/** Generated on the first run, and the same ever after. */
export async function keptSecrets(folder: string): Promise<Secrets> {
  const path = join(folder, 'secrets');
  const secrets = { ...newSecrets(), ...readEnvFile(path) };
  await writeEnvFile(path, secrets);
  return secrets;
}
