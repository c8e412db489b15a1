/** A released build's database, bank and Temporal runs, brought back as that build left them. */
import { mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { historyFromJSON } from '@temporalio/common/proto-utils';
import pg from 'pg';
import { startPakka } from '../support/pakka.js';
import type { Env } from '../support/process.js';
import { freshDatabase } from '../support/servers.js';
import type { Answers } from './answers.js';
import { rebuildRuns } from './rebuild-runs.js';

const FOLDER = fileURLToPath(new URL('561333b', import.meta.url));
const YEAR_MS = 365 * 86_400_000;
/** A date and time, or a count of seconds or milliseconds since 1970. */
const TIME = /\b(?:(\d{4}-\d\d-\d\d)([T ])(\d\d:\d\d:\d\d)|\d{10}(\d{3})?\b)/g;

interface Facts {
  madeAt: string;
  /** Where an app that was reading the feed had got to. */
  feedCursor: { next: string; entriesRead: number };
  /** The ids of the notifications that the app had accepted. */
  accepted: string[];
}

const read = (...path: string[]) => readFile(join(FOLDER, ...path), 'utf8');

/** Moves every time in `text` that is within a year of `nearMs`. The others are ids and phone numbers. */
function moveTimes(text: string, nearMs: number, bySeconds: number) {
  return text.replace(TIME, (found, date?: string, separator?: string, clock?: string, millis?: string) => {
    const unitMs = millis ? 1 : 1000;
    const ms = date ? Date.parse(`${date}T${clock}Z`) : Number(found) * unitMs;
    if (Math.abs(ms - nearMs) > YEAR_MS) return found;
    const moved = new Date(ms + bySeconds * 1000);
    return separator ? moved.toISOString().slice(0, 19).replace('T', separator) : String(+moved / unitMs);
  });
}

/**
 * Gives a Pakka with no process yet. The servers' clocks cannot be set, so the fixture's times are moved instead, all
 * by the same amount: on any date, the release was stopped `stoppedForMs` ago.
 */
export async function openFixture(stoppedForMs: number, settings: Env) {
  const facts = JSON.parse(await read('facts.json')) as Facts;
  const madeAt = Date.parse(facts.madeAt);
  const bySeconds = Math.round((Date.now() - stoppedForMs - madeAt) / 1000);
  const readMoved = async (file: string) => moveTimes(await read(file), madeAt, bySeconds);

  const DATABASE_URL = await freshDatabase();
  const client = new pg.Client(DATABASE_URL);
  await client.connect();
  await client.query(await readMoved('dump.sql')).finally(() => client.end());

  const scratch = await mkdtemp(join(tmpdir(), 'pakka-upgrade-'));
  const stateFile = join(scratch, 'bank.jsonl');
  await writeFile(stateFile, await readMoved('bank.jsonl'));
  const pakka = await startPakka({ ...settings, DATABASE_URL }, null, stateFile);

  const files = await readdir(join(FOLDER, 'histories'));
  const histories = await Promise.all(
    files.map(async (file) => historyFromJSON(JSON.parse(await read('histories', file)))),
  );
  const answers = JSON.parse(await readMoved('answers.json')) as Answers;
  // A date with no time cannot be moved by itself.
  for (const row of answers.exported) row.date = row.time.slice(0, 10);
  return {
    ...{ pakka, facts, answers },
    runs: await rebuildRuns(pakka.temporal, histories),
    close: () => pakka.stop().finally(() => rm(scratch, { recursive: true, force: true })),
  };
}
