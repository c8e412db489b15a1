import type { Pakka } from '../support/pakka.js';
import { runCommand, tryToServe, type Env } from '../support/process.js';

export const tryWorker = (pakka: Pakka, changes: Env) => tryToServe({ ...pakka.env, ...changes });

/** Stops every process but the first, which is the API, and starts one worker. */
export async function replaceWorkers(pakka: Pakka, changes: Env) {
  await Promise.all(pakka.processes.slice(1).map((serving) => serving.stop('SIGTERM')));
  return pakka.start('worker', changes);
}

/** What `pakka doctor` fails on, by the name of the check. */
export async function doctorFailures(pakka: Pakka, changes: Env): Promise<Record<string, string>> {
  const { checks } = JSON.parse((await runCommand({ ...pakka.env, ...changes }, 'doctor', '--json')).stdout);
  return Object.fromEntries(
    checks
      .filter(({ result }: any) => result === 'failed')
      .map(({ name, detail, fix }: any) => [name, `${detail} ${fix}`]),
  );
}

export async function paidBooking(pakka: Pakka, more: object = {}) {
  const { id } = await pakka.book(more);
  await pakka.bank.pay({ bookingId: id });
  return id as string;
}
