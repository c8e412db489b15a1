import { existsSync, readFileSync } from 'node:fs';
import { parse } from 'dotenv';
import { messageOf } from '../domain/text.js';
import { Failure } from './failure.js';

export type Environment = Record<string, string>;

/** Where `pakka dev` leaves the settings of its stack, for other commands run in the same folder. */
export const DEV_ENV_FILE = '.pakka/env';

/** Values are trimmed, and an empty one counts as not set. */
function tidy(pairs: [string, string | undefined][]): Environment {
  return Object.fromEntries(pairs.flatMap(([name, value]) => (value?.trim() ? [[name, value.trim()]] : [])));
}

export function readEnvFile(path: string): Environment {
  if (!existsSync(path)) return {};
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path));
    return tidy(Object.entries(parse(text)).map(([name, value]) => [name.toUpperCase(), value]));
  } catch (error) {
    throw new Failure(`Cannot read ${path}, which must be UTF-8 text: ${messageOf(error)}`);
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
