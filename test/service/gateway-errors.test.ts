import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startPakka, unique, type Pakka } from '../support/pakka.js';

let pakka: Pakka;
beforeAll(async () => {
  pakka = await startPakka({ BANK_MAX_ATTEMPTS: '3' });
});
afterAll(() => pakka.stop());

describe.concurrent.each([
  ['razorpay', 'gateway_technical_error'],
  ['stripe', 'processing_error'],
] as const)('a charge at %s that meets %s', (provider, failure) => {
  const error = { outcome: 'failed', failure } as const;
  const statuses = async (bookingId: string) =>
    (await pakka.bank.books({ bookingId })).payments.map(({ status }) => status);

  test('is tried again, and the card is debited once', async () => {
    const token = unique('token');
    await pakka.bank.scriptCard({ token, answers: [error, 'charged'] });
    const id = await pakka.charge(token, { provider });
    await pakka.reaches(id, { status: 'confirmed', review: null });
    expect(await statuses(id)).toEqual(['failed', 'captured']);
  });

  test('on every attempt goes to a person', async () => {
    const token = unique('token');
    await pakka.bank.scriptCard({ token, answers: [error] });
    const id = await pakka.charge(token, { provider });
    await pakka.reaches(id, { review: { reason: 'charge_failed' } });
    expect(await statuses(id)).toEqual(['failed', 'failed', 'failed']);
  });
});
