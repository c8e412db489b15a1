import { hash, randomBytes } from 'node:crypto';
import { inflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { deflaterWith } from '../../src/store/db/deflate.js';
import { DICTIONARY_1 } from '../../src/store/db/dictionary.js';
import { pack, unpack } from '../../src/store/db/packing.js';

const ROOM = 32_768 - DICTIONARY_1.length;
const WEBHOOK =
  '{"entity":"event","account_id":"acc_Kq3vN8xTz01LmB","event":"payment.captured","contains":["payment"],"payload":{"payment":' +
  '{"entity":{"id":"pay_Wd7Hs2PqY5cVn9","entity":"payment","amount":129900,"currency":"INR","status":"captured",' +
  '"order_id":"order_Jr4Tb6MzX8kAe1","invoice_id":null,"international":false,"method":"upi","amount_refunded":0,' +
  '"refund_status":null,"captured":true,"description":"₹1,299","card_id":null,"bank":null,"wallet":null,"vpa":"payer@upi",' +
  '"email":"payer@example.com","contact":"+919000090000","notes":[],"fee":3066,"tax":468,"error_code":null,' +
  '"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"created_at":1799000000}}}}';

test('the dictionary is the one that stored rows were packed with', () => {
  expect(hash('sha256', DICTIONARY_1)).toBe(
    '4f3dcae4721cb29b3251c587f90b2aa10989a594ddcc87ad7682e1f6ff1f8bc1',
  );
});

test('a row that was stored with packing 1 still unpacks', () => {
  const stored =
    'I0aNd6FxmZ9FRUiVgaFPrhNt02V4irlHsVFAYaRpclgeKFTxpFJDI0tL/GUTvoTpVWQSkmTmWxVhke2YCipZ6VdOYWtuPWraaahj' +
    'ZAnyMompEpxqHCB5BlbNQ8RSKxJBnUusCdbAwMDAEkRgKR+NDczMoGnXxMyCTsUjag4BxSzIdaB0DQA=';
  expect(String(unpack(1, Buffer.from(stored, 'base64')))).toBe(WEBHOOK);
});

test('a webhook packs to under a third, whatever was packed before it', () => {
  const { packing, bytes } = pack(Buffer.from(WEBHOOK));
  expect(packing).toBe(1);
  expect(bytes.length).toBeLessThan(WEBHOOK.length / 3);
  const copy = Buffer.from(bytes);
  pack(Buffer.from(WEBHOOK.repeat(3).slice(7)));
  expect([bytes, pack(Buffer.from(WEBHOOK)).bytes]).toEqual([copy, copy]);
});

test.for([
  ['nothing', Buffer.alloc(0)],
  ['what would not shrink', randomBytes(500)],
  ['what is too long', Buffer.alloc(ROOM + 1)],
] as const)('%s is stored as it is', ([, body]) => {
  expect(pack(body)).toEqual({ packing: null, bytes: body });
  expect(unpack(null, body)).toBe(body);
});

test('a packing from a later version is refused, not misread', () => {
  expect(() => unpack(2, pack(Buffer.from(WEBHOOK)).bytes)).toThrow('packing 2');
});

const deflate = deflaterWith(DICTIONARY_1);
const survives = (text: Buffer, deflater = deflate, dictionary = DICTIONARY_1) =>
  inflateRawSync(deflater(text)!, { dictionary }).equals(text);

test('zlib reads back any mixture of noise, repeats and pieces of the dictionary', () => {
  const noise = fc.uint8Array({ maxLength: 300 }).map((bytes) => Buffer.from(bytes));
  const repeat = fc
    .tuple(fc.uint8Array({ minLength: 1, maxLength: 9 }), fc.nat(900))
    .map(([unit, length]) => Buffer.alloc(length, unit));
  const piece = fc
    .tuple(fc.nat(DICTIONARY_1.length), fc.nat(600))
    .map(([from, length]) => DICTIONARY_1.subarray(from, from + length));
  const parts = fc.array(fc.oneof(noise, repeat, piece), { maxLength: 20, size: 'max' });
  fc.assert(
    fc.property(parts, (some) => survives(Buffer.concat(some))),
    { numRuns: 3000 },
  );
});

test('zlib reads back texts that fill the window to its last byte', () => {
  for (const text of [randomBytes(ROOM), Buffer.alloc(ROOM), Buffer.alloc(ROOM, 0xff)])
    expect(survives(text)).toBe(true);
});

test('zlib reads back a match of every length, and from every distance', () => {
  const dictionary = randomBytes(32_768 - 300);
  const deflater = deflaterWith(dictionary);
  const wrong = Array.from(dictionary.keys()).filter(
    (from) => !survives(dictionary.subarray(from, from + 4 + (from % 290)), deflater, dictionary),
  );
  expect(wrong).toEqual([]);
});
