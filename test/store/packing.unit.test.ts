import { hash, randomBytes } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DICTIONARIES } from '../../src/store/db/dictionaries.js';
import { pack, unpack } from '../../src/store/db/packing.js';

const WEBHOOK =
  '{"entity":"event","account_id":"acc_Kq3vN8xTz01LmB","event":"payment.captured","contains":["payment"],"payload":{"payment":' +
  '{"entity":{"id":"pay_Wd7Hs2PqY5cVn9","entity":"payment","amount":129900,"currency":"INR","status":"captured",' +
  '"order_id":"order_Jr4Tb6MzX8kAe1","invoice_id":null,"international":false,"method":"upi","amount_refunded":0,' +
  '"refund_status":null,"captured":true,"description":"₹1,299","card_id":null,"bank":null,"wallet":null,"vpa":"payer@upi",' +
  '"email":"payer@example.com","contact":"+919000090000","notes":[],"fee":3066,"tax":468,"error_code":null,' +
  '"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"created_at":1799000000}}}}';

test('the dictionaries are the ones that stored rows were packed with', () => {
  expect([...DICTIONARIES].map(([packing, text]) => [packing, hash('sha256', text)])).toEqual([
    [1, '65813ea0c1c6d700594af95294dfde1bebc0169e1d8471f42257345abe577394'],
    [2, 'd0b523b17a45f9542eb33ee64aa2a553343d704a0e218bd4e01f7cea0cffa427'],
    [3, '0eb55221de46cb12a4e3455769548d9ec647ed996572507a53ff87f0a0b169e3'],
  ]);
});

test('a row that was stored with packing 2 still unpacks', () => {
  const stored =
    'I0aNd6FxmZ9FRUiVgaFPrhNt02V4irlHsVFAYaRpclgeKFTxpFJDI0tLrCmVqITpVWQSkmTmWxVhke2YCipZqZhMSU+PSo+a' +
    'dhrqGFmCvExiqgSnGgdInoFV8xCx1IpEUOcSa4I1MDAwsAQRWMpHYwMzM2jaNTGzoFPxiJpDQDELAqB0DQA=';
  expect(String(unpack(2, Buffer.from(stored, 'base64')))).toBe(WEBHOOK);
});

test('a webhook packs to under a third', () => {
  expect(pack(Buffer.from(WEBHOOK), 'razorpay').bytes.length).toBeLessThan(WEBHOOK.length / 3);
});

test.for([
  ['nothing', Buffer.alloc(0)],
  ['what would not shrink', randomBytes(500)],
] as const)('%s is stored as it is', ([, body]) => {
  expect(pack(body)).toEqual({ packing: null, bytes: body });
  expect(unpack(null, body)).toBe(body);
});

test('a packing from a later version is refused, not misread', () => {
  expect(() => unpack(99, pack(Buffer.from(WEBHOOK)).bytes)).toThrow('packing 99');
});

test('any mixture of noise and webhooks, of any size, comes back as it was', () => {
  const noise = fc.uint8Array({ maxLength: 300 }).map((bytes) => Buffer.from(bytes));
  const webhooks = fc.nat(100_000).map((length) => Buffer.alloc(length, WEBHOOK));
  const sender = fc.constantFrom('razorpay', 'stripe', null);
  fc.assert(
    fc.property(fc.array(fc.oneof(noise, webhooks)), sender, (parts, provider) => {
      const original = Buffer.concat(parts);
      const { packing, bytes } = pack(original, provider);
      return unpack(packing, bytes).equals(original);
    }),
    { seed: 1 },
  );
});
