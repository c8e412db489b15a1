import { existsSync, readFileSync } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { messageOf } from '../contracts/text.js';
import { parseEnvFile } from './env-file.js';
import { Failure } from './failure.js';
import type { Environment } from './settings.js';

/** Where `pakka dev` leaves the settings of its stack, for other commands run in the same folder. */
export const DEV_ENV_FILE = '.pakka/env';

/** Values are trimmed, and an empty one counts as not set. */
function tidy(pairs: [string, string | undefined][]): Environment {
  return Object.fromEntries(pairs.flatMap(([name, value]) => (value?.trim() ? [[name, value.trim()]] : [])));
}

export function readEnvFile(path: string): Environment {
  if (!existsSync(path)) return {};
  try {
    // A byte-order mark decides the encoding: Windows PowerShell writes UTF-16.
    return tidy(parseEnvFile(legacyHookDecode(readFileSync(path), 'utf-8')));
  } catch (error) {
    throw new Failure(`Cannot read ${path}: ${messageOf(error)}`);
  }
}

/** The process's environment, over `.env`. */
export function readEnvironment(): Environment {
  return { ...readEnvFile('.env'), ...tidy(Object.entries(process.env)) };
}

/** For commands that work on a running Pakka: with no database named, they use this folder's `pakka dev`. */
export function readEnvironmentOrDev(): Environment {
  const environment = readEnvironment();
  // Never a mix of the two: what `pakka dev` ignored may name a real system.
  return environment.DATABASE_URL || !existsSync(DEV_ENV_FILE) ? environment : readEnvFile(DEV_ENV_FILE);
}
