/** Settings and bodies as people save and type them. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { readEnvFile } from '../../src/cli/environment.js';
import { parseSettings, ROLES } from '../../src/cli/settings.js';
import { parseJson } from '../../src/contracts/json.js';
import { bookingBody, cancelBody, parse, resourceBody } from '../../src/contracts/requests.js';

const folder = mkdtempSync(join(tmpdir(), 'pakka-env-'));
afterAll(() => rmSync(folder, { recursive: true }));

const CLEAN = `DATABASE_URL=postgres://127.0.0.1/pakka
TEMPORAL_ADDRESS=127.0.0.1:7233
API_KEYS=app-key-0123456789ab
OPERATOR_KEYS=Zoë:zoe-key-0123456789ab
RAZORPAY_KEY_ID=rzp_test_1
RAZORPAY_KEY_SECRET=key-secret
RAZORPAY_WEBHOOK_SECRETS='new#hush,old-hush'
`;

function read(content: string | Buffer) {
  writeFileSync(join(folder, '.env'), content);
  return readEnvFile(join(folder, '.env'));
}
const settingsOf = (content: string | Buffer) => parseSettings(read(content), ROLES);

describe('.env', () => {
  test.each([
    ['a byte-order mark', `\uFEFF${CLEAN}`],
    ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['CR', CLEAN.replaceAll('\n', '\r')],
    ['UTF-16', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le').swap16()],
    ['a Latin-1 comment', Buffer.concat([Buffer.from('# café\n', 'latin1'), Buffer.from(CLEAN)])],
    ['export', CLEAN.replace(/^(?=.)/gm, 'export ')],
    ['spaces and comments', CLEAN.replace(/^(\w+)=(.*)/gm, '  $1 = $2  # see #3')],
    ['lower-case names', CLEAN.replace(/^\w+/gm, (name) => name.toLowerCase())],
    ['every line twice', CLEAN + CLEAN],
    ['a blank from a template', `API_KEYS=\nALERT_URL= # later\n${CLEAN}`],
    [
      'another program’s lines',
      `${CLEAN}COLOR=#fff\nCOLOR=red\nCONFIG_URL=\${X}\nAGENT_URL=x\nAPI_SECRET=x\nPROXY_PORT=1`,
    ],
  ])('with %s gives the same settings', (_name, content) => {
    expect(settingsOf(content)).toEqual(settingsOf(CLEAN));
    expect(settingsOf(content)).toMatchObject({
      OPERATOR_KEYS: [{ name: 'Zoë' }],
      RAZORPAY_WEBHOOK_SECRETS: ['new#hush', 'old-hush'],
    });
  });

  test.each([
    ['BANK_HOLD=1 min', 60_000],
    ['BANK_HOLD=1h30m', 5_400_000],
    ['BANK_HOLD=1 Hour 30 Minutes', 5_400_000],
    ['BANK_HOLD=1.5S', 1500],
    ['BANK_HOLD=500MS', 500],
    ['ADOPT_FROM=2027-01-31 19:00 +0530', Date.UTC(2027, 0, 31, 13, 30)],
    ['ADOPT_FROM=2027-01-31 19:00:00.25-03', Date.UTC(2027, 0, 31, 22, 0, 0, 250)],
    ['ADOPT_FROM=2027-01-31 19:00:00 UTC', Date.UTC(2027, 0, 31, 19)],
    [`TEMPORAL_TASK_QUEUE='a"b\${c}#d'`, 'a"b${c}#d'],
    ["TEMPORAL_TASK_QUEUE=it's$5", "it's$5"],
  ])('%s is read', (line, value) => {
    expect(settingsOf(CLEAN + line)).toHaveProperty(line.split('=')[0], value);
  });

  test('a quoted value may run over lines', () => {
    expect(read('TEMPORAL_TLS_CLIENT_CERT_DATA="-- BEGIN\r\nPORT=\r\n-- END"\r\nPORT=1')).toEqual({
      TEMPORAL_TLS_CLIENT_CERT_DATA: '-- BEGIN\nPORT=\n-- END',
      PORT: '1',
    });
  });

  test.each([
    ['STRIPE_SECRET_KEY=hush#hush', 'line 8: STRIPE_SECRET_KEY has a # that would cut'],
    ['STRIPE_SECRET_KEY=#hush', 'has a # that would cut'],
    ['STRIPE_SECRET_KEY="hush\nPORT="1"', 'line 8: STRIPE_SECRET_KEY opens a quote'],
    ['STRIPE_SECRET_KEY=“hush”', 'STRIPE_SECRET_KEY has quotes'],
    ['STRIPE_SECRET_KEY=hush\u200b', 'an invisible character'],
    ['STRIPE_SECRET_KEY=${hush}', 'has a $ that Pakka does not expand'],
    ['STRIPE_WEBHOOK_SECRETS="hush","hush"', 'STRIPE_WEBHOOK_SECRETS has quotes'],
    ['STRIPE_WEBHOOK_SECRETS=whsec_hush whsec_hush', 'must be separated by commas'],
    ['razorpay_key_secret=hush', 'line 6: RAZORPAY_KEY_SECRET has another value on another line'],
    ['RAZORPAY_KEY_SECRET=key', 'line 6: RAZORPAY_KEY_SECRET has another value'],
    ['RAZORPAY_KEY_SECRET=', 'line 6: RAZORPAY_KEY_SECRET has another value'],
    ['STRIPE_SECRET_KEY="hush"#hush"', 'STRIPE_SECRET_KEY'],
    ['STRIPE_SECRET_KEY="hush\n#hush"', 'STRIPE_SECRET_KEY holds a line break'],
    ['$env:CONFIRM_URL="http://127.0.0.1/hush"', 'line 8 must read CONFIRM_URL=value'],
    ['set CONFIRM_URL=http://127.0.0.1/hush', 'line 8 must read CONFIRM_URL=value'],
    ['CONFIRM_URL http://127.0.0.1/hush', 'line 8 must read CONFIRM_URL=value'],
    ['CONFRIM_URL=hush', 'CONFRIM_URL is not a setting: rename it to CONFIRM_URL'],
    ['ALERTS_URL=hush', 'rename it to ALERT_URL'],
    ['PAKKA_NOTIFY_URL=hush', 'rename it to NOTIFY_URL'],
    ['PUB_SUB_PROJECT=hush', 'rename it to PUBSUB_PROJECT_ID'],
    ['STRIPE_SECRET_KEY=hush\nSTRIPE_WEBHOOK_SECRET=hush', 'rename it to STRIPE_WEBHOOK_SECRETS'],
    ['REFUND_FOR=1M', 'minutes or months'],
    ['BANK_HOLD=30', 'with its unit'],
    ['BANK_HOLD=1,5s', 'BANK_HOLD must be a duration'],
    ['AUTO_REFUNDS_PER_HOUR=1.000', 'must be a whole number'],
    ['ADOPT_FROM=2027-01-31', 'with its zone'],
    ['ADOPT_FROM=2027-02-30 10:00 UTC', 'must be a date and time'],
  ])('%j is refused with its cause, and without its value', (line, cause) => {
    expect(() => settingsOf(CLEAN + line)).toThrow(cause);
    expect(() => settingsOf(CLEAN + line)).not.toThrow('hush');
  });

  test('in an encoding that it does not declare is refused', () => {
    expect(() => settingsOf(Buffer.from(CLEAN, 'utf16le'))).toThrow('not UTF-8');
    expect(() => settingsOf(Buffer.from(CLEAN, 'latin1'))).toThrow(/OPERATOR_KEYS .* not UTF-8/);
  });
});

describe('a JSON body', () => {
  const booking = (body: string | Buffer) => parse(bookingBody, parseJson(Buffer.from(body)));
  const withField = (field: string) => `{"id":"bk_1","amount":50000,"currency":"INR",${field}}`;

  test('may have a byte-order mark, CRLF, spaces, lower case, nulls and a whole float', () => {
    const body = '\uFEFF{\r\n"id": " bk_1 ",\r\n"amount": 5.0e4, "currency": "inr", "seats": null}\r\n';
    expect(booking(body)).toEqual({ id: 'bk_1', amount: 50_000, currency: 'INR' });
  });

  test('may use one key in several objects', () => {
    expect(booking(withField('"metadata":{"id":[{"id":1},{"id":2}]}')).metadata).toEqual({
      id: [{ id: 1 }, { id: 2 }],
    });
  });

  test('may spell a time as Postgres does', () => {
    expect(parse(resourceBody, { capacity: 1, closesAt: '2027-01-31 19:00:00+00' }).closesAt).toBe(
      Date.UTC(2027, 0, 31, 19),
    );
  });

  test('with a misspelt or null refundAmount does not refund everything', () => {
    expect(() => parse(cancelBody, { refund_amount: 100 })).toThrow('refund_amount');
    expect(() => parse(cancelBody, { refundAmount: null })).toThrow('Leave it out');
  });

  test.each([
    ['the key "amount" twice', withField('"\\u0061mount":1')],
    ['"__proto__"', withField('"metadata":{"__proto__":1}')],
    ['nests more than 32 deep', withField(`"metadata":${'['.repeat(30_000)}${']'.repeat(30_000)}`)],
    ['not UTF-8', Buffer.from(withField('"seats":1'), 'utf16le')],
    ['not UTF-8', Buffer.from(withField('"notes":{"a":"é"}'), 'latin1')],
    ['smallest unit', '{"id":"bk_1","amount":499.99,"currency":"INR"}'],
    ['whole JSON number', '{"id":"bk_1","amount":"50000","currency":"INR"}'],
  ])('is refused with: %s', (cause, body) => {
    expect(() => booking(body)).toThrow(cause);
  });
});
