import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { storable } from '../../src/contracts/text.js';
import { Unreadable } from '../../src/providers/fields.js';
import { capturedEvent, CREATED, readEvent } from './bodies.js';
import { adapter, NAMES, signed } from './rig.js';

describe.each(NAMES)('%s', (name) => {
  const provider = adapter(name);
  const body = Buffer.from(JSON.stringify(capturedEvent(name)));
  const paymentWith = (overrides: object) =>
    readEvent(name, capturedEvent(name, overrides)).snapshot!.payments[0]!;
  const withNotes = (notes: unknown) => paymentWith({ notes, metadata: notes });

  describe('verifying', () => {
    test('accepts each of its secrets and no other', () => {
      const verdicts = ['whsec_old', 'whsec_new', 'whsec_other'].map((secret) =>
        provider.verifyWebhook(body, signed(name, body, secret)),
      );
      expect(verdicts).toEqual([true, true, false]);
    });

    test('an empty secret accepts nothing', () => {
      const careless = adapter(name, undefined, { webhookSecrets: [''] });
      expect(careless.verifyWebhook(body, signed(name, body, ''))).toBe(false);
    });

    test('goes by the bytes, and not by the text that they decode to', () => {
      const [odd, otherOdd] = [Buffer.from([0x7b, 0xff]), Buffer.from([0x7b, 0xfe])];
      expect(provider.verifyWebhook(odd, signed(name, odd, 'whsec_new'))).toBe(true);
      expect(provider.verifyWebhook(otherOdd, signed(name, odd, 'whsec_new'))).toBe(false);
      const withBom = Buffer.concat([Buffer.from('\uFEFF'), body]);
      expect(provider.verifyWebhook(withBom, signed(name, body, 'whsec_new'))).toBe(false);
    });

    test.each([undefined, '', 'zz', 'é'.repeat(64), 't=,v1=', 't=1,v1', ['a', 'b']])(
      'refuses %j',
      (header) => {
        const headers = { 'x-razorpay-signature': header, 'stripe-signature': header };
        expect(provider.verifyWebhook(body, headers)).toBe(false);
      },
    );
  });

  describe('reading', () => {
    test('a captured payment', () => {
      expect(paymentWith({})).toMatchObject({
        status: 'captured',
        amount: 4200,
        currency: 'INR',
        notes: null,
        createdAt: CREATED * 1000,
      });
    });

    test.each([
      ['amount', 4242.5],
      ['amount', -4242],
      ['amount', 4242e15],
      ['amount', '4242'],
      ['id', 'pay 4242'],
      ['id', '4242'.repeat(26)],
      ['id', '4242\0'],
      ['currency', '4242'],
      ['status', 'x4242'],
      [name === 'razorpay' ? 'order_id' : 'payment_intent', '../4242'],
      [name === 'razorpay' ? 'created_at' : 'created', 4242e9],
      [name === 'razorpay' ? 'created_at' : 'created', -4242],
    ])('names a bad %s without quoting %j', (field, value) => {
      const read = () => paymentWith({ [field]: value });
      expect(read).toThrow(`.${field}: `);
      expect(read).not.toThrow('4242');
    });

    test.each(['', '{"card": 4242', 'null', '[]', '{}', '['.repeat(100_000)])('refuses body %#', (text) => {
      const read = () => provider.readWebhook(Buffer.from(text), {});
      expect(read).toThrow(Unreadable);
      expect(read).not.toThrow('4242');
    });

    test('a payment event without its payment is unreadable, and not just ignored', () => {
      expect(() => readEvent(name, { ...capturedEvent(name), payload: {}, data: {} })).toThrow('missing');
    });

    test.runIf(name === 'razorpay')('an unknown event counts if it carries a payment', () => {
      const unknown = { ...capturedEvent(name), event: 'wallet.emptied', type: 'wallet.emptied' };
      expect(readEvent(name, unknown)).toMatchObject({
        type: 'wallet.emptied',
        snapshot: { payments: [{}] },
      });
      expect(readEvent(name, { ...unknown, payload: {}, data: {} }).snapshot).toBeNull();
    });

    test('bad optional fields become null, and the payment stays', () => {
      const payment = paymentWith({
        fee: 1.5,
        tax: 'x',
        balance_transaction: { fee: -1, currency: 'inr' },
        acquirer_data: { rrn: 'x'.repeat(500) },
        amount_refunded: null,
        notes: 'text',
        metadata: 7,
      });
      const empty = { fee: null, tax: null, feeCurrency: null, bankReference: null, notes: null };
      expect(payment).toMatchObject({ ...empty, status: 'captured', refundedHint: 0 });
    });

    test('notes become bounded text', () => {
      expect(withNotes({ n: 7, 'k\0': 'a\ud800', deep: { a: 1 } }).notes).toEqual({ n: '7', 'k�': 'a�' });
      const many = Object.fromEntries(Array.from({ length: 999 }, (_, n) => [n, `x${'😀'.repeat(999)}`]));
      const notes = Object.values(withNotes(many).notes!);
      expect(notes).toHaveLength(50);
      expect(notes[0]).toBe(`x${'😀'.repeat(249)}�`);
    });

    test('whatever a field holds, the result can be stored or the error is ours', () => {
      const fields = [
        'notes',
        'metadata',
        'fee',
        'tax',
        'acquirer_data',
        'error_reason',
        'outcome',
        'amount',
      ];
      const more = ['id', 'order_id', 'payment_intent', 'currency', 'base_currency', 'created', 'created_at'];
      const text = fc.string({ unit: fc.constantFrom('a', '\0', '\ud800', '\udc00', '😀') });
      const value = fc.oneof(fc.jsonValue(), text, fc.dictionary(fc.oneof(text, fc.constant('rrn')), text));
      const isStorable = (part: unknown): boolean => {
        if (typeof part === 'string') return part === storable(part) && part.length <= 500;
        if (typeof part === 'number') return Number.isSafeInteger(part) && part >= 0;
        return (
          part === null ||
          Object.entries(part as object)
            .flat()
            .every(isStorable)
        );
      };
      const holds = fc.property(fc.constantFrom(...fields, ...more), value, (field, given) => {
        try {
          return isStorable(readEvent(name, capturedEvent(name, { [field]: given })));
        } catch (error) {
          return error instanceof Unreadable;
        }
      });
      fc.assert(holds, { seed: 1, numRuns: 2000 });
    });
  });
});
