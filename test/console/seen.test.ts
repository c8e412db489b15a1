import { expect, test } from 'vitest';
import { OPERATOR_KEYS } from '../support/credentials.js';
import { startPakka } from '../support/pakka.js';
import { until } from '../support/until.js';
import { sessionCookie, visit } from './visitor.js';

test('a case is seen on its own page, and not on a payment’s, which reloads with nobody there', async (context) => {
  const pakka = await startPakka({}, 'api');
  context.onTestFinished(() => pakka.stop());
  const bookingId = await pakka.charge('token_charged');
  await pakka.charge('token_charged', { id: bookingId, amount: 60_000 });
  // Not through the API, which would mark it.
  const cases = () => pakka.sql('select id, seen_at is not null as seen from pakka.cases');
  const [{ id }] = await until(cases, [{ seen: false }]);
  const cookie = await sessionCookie(pakka.url(), OPERATOR_KEYS.asha);

  expect((await visit(pakka.url(), `/payments/${bookingId}`, cookie)).html).toContain(id);
  expect(await cases()).toEqual([{ id, seen: false }]);
  await visit(pakka.url(), `/reviews/${id}`, cookie);
  expect(await cases()).toEqual([{ id, seen: true }]);
});
