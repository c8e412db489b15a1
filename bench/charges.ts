/** Saved-card charges at a bank that takes 300 ms. */
import { SETTINGS } from '../src/cli/settings.js';
import { startSandbox } from '../src/sandbox/index.js';
import { CREDENTIALS } from '../test/support/credentials.js';
import { perSecond, sendAll } from './load.js';
import { chargeOf } from './payments.js';
import { inRounds } from './rounds.js';
import { check, waitUntil, type Stage } from './stage.js';
import { asApp, startPakka, startPeer, using, type Pakka, type System } from './systems.js';

export const ALLOWED_RATE = SETTINGS.shape.BANK_RATE_LIMIT.parse(undefined);
const BANK_MS = 300;
const [WARM_UP, CHARGES] = [300, 1000];

/** Charges a second, from the first request until every booking is confirmed. */
async function chargeRate({ port, db }: System, { controls }: Pakka['sandbox'], bookings: string) {
  await controls.configure({ webhookUrl: `http://127.0.0.1:${port}` });
  await controls.addFault({ operation: 'charge', latencyMs: BANK_MS });
  async function charge(count: number, total: number) {
    const { began } = await sendAll(
      port,
      Array.from({ length: count }, () => asApp('/v1/charges', chargeOf())),
    );
    const confirmed = `select count(*) from ${bookings} where status = 'confirmed'`;
    await waitUntil(async () => (await db.count(confirmed)) === total, 100);
    const rate = perSecond(count, began);
    check('charges', (await controls.books()).payments.length, total);
    return rate;
  }
  await charge(WARM_UP, WARM_UP);
  return { charges: await charge(CHARGES, WARM_UP + CHARGES) };
}

export function compareCharges(stage: Stage, rounds: number) {
  const pakkaWith = (settings: Record<string, string>) => () =>
    using(startPakka(stage, { settings }), (pakka) => chargeRate(pakka, pakka.sandbox, 'pakka.bookings'));
  return inRounds(rounds, {
    pakka: pakkaWith({}),
    unlimited: pakkaWith({ BANK_RATE_LIMIT: '100000' }),
    async temporal() {
      const sandbox = await startSandbox(CREDENTIALS);
      const starting = startPeer(stage, 'temporal', { settings: { BANK_URL: sandbox.url } });
      return using(starting, (peer) => chargeRate(peer, sandbox, 'bookings')).finally(() => sandbox.close());
    },
  });
}
