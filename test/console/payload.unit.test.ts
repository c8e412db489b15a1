import { expect, test } from 'vitest';
import { payloadText } from '../../src/support/payload.js';

const shown = (text: string) => payloadText(Buffer.from(text));

test.each([
  '{"card":{"token":"SECRET"}}',
  '{"card":{"token":"two SECRET words"}}',
  '{"card":{"t\\u006fken":"SECRET"}}',
  '{"cardToken" : "SECRET", broken',
  '{"token_id":"SECRET"}',
  '{"token":["SECRET"]}',
  '{"token":{"entity":{"id":"token_SECRET"}}}',
  '{"payment_method":"SECRET","client_secret":"SECRET"}',
  '{"source":"pm_SECRET"}',
  '{"card":{"number":"SECRET","cvv":"SECRET"}}',
  '"{\\"token\\":\\"SECRET\\"}"',
  "{'token': 'SECRET'}",
  'id=1&token=SECRET&amount=5',
  '<token>SECRET</token>',
  '{"token":"SECRET',
])('masks %s', (payload) => {
  expect(shown(payload)).not.toContain('SECRET');
  const marked = Buffer.from(`\uFEFF${payload}`, 'utf16le');
  expect(payloadText(marked)).toBe(shown(payload));
  expect(payloadText(marked.swap16())).toBe(shown(payload));
  // A browser shows nothing for a NUL.
  for (const unmarked of [Buffer.from(payload, 'utf16le'), Buffer.from(payload, 'utf16le').swap16()])
    expect(payloadText(unmarked).replaceAll('\0', '')).not.toContain('SECRET');
});

test('shows a payload up to its first NUL, and says why it stops', () => {
  expect(shown('{"id":"bk_1","to\0ken":"SECRET"}')).toMatch(/^\{"id":"bk_1","to\n\[The rest is hidden[^"]*$/);
});

test('leaves the rest readable', () => {
  const payment = { id: 'pay_1', amount: 500, token_id: null, card_present: false, notes: { a: '<b>' } };
  expect(shown(JSON.stringify(payment))).toBe(JSON.stringify(payment, null, 2));
});

test.each(['[', 'token ', 'token_', 'token:"', 'token_a-'])(
  'a megabyte of %j takes no long time and no more room',
  (piece) => {
    const began = performance.now();
    const payload = piece.repeat(2 ** 20 / piece.length);
    expect(shown(payload).length).toBeLessThan(4 * payload.length);
    expect(performance.now() - began).toBeLessThan(3000);
  },
);
