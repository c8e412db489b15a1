import getPort from 'get-port';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { GUESSES_PER_ADDRESS, GUESSES_PER_CLIENT } from '../../src/api/guesses.js';
import { createSessions, SESSION_HOURS } from '../../src/console/sessions.js';
import { APP_KEY, OPERATOR_KEYS } from '../support/credentials.js';
import { startPakka, unique, type Pakka } from '../support/pakka.js';
import { sessionCookie, visit } from './visitor.js';

let pakka: Pakka;
let url: string;
let cookie: string;
beforeAll(async () => {
  pakka = await startPakka({}, 'api');
  url = pakka.url();
  cookie = await sessionCookie(url, OPERATOR_KEYS.asha);
});
afterAll(() => pakka.stop());

const bearer = async (at: string, key: string, client?: string) =>
  (
    await fetch(`${at}/v1/bookings`, {
      headers: { authorization: `Bearer ${key}`, ...(client && { 'x-forwarded-for': client }) },
    })
  ).status;

test('no page opens without a session, and signing in leads back to it', async () => {
  for (const path of [
    '',
    '/reviews',
    '/reviews/x',
    '/reviews/x/refund',
    '/bookings',
    '/search?q=x',
    '/payments/x',
    '/events/1',
    '/export?from=2027-01-01&to=2027-01-02',
  ]) {
    const { headers } = await visit(url, path);
    expect(headers.get('location')).toBe(`/console/sign-in?next=${encodeURIComponent(`/console${path}`)}`);
  }
  for (const path of ['/bulk', '/reviews/x/refund'])
    expect((await visit(url, path, '', {})).headers.get('location')).toContain('why=expired');
  const landing = async (next: string) =>
    (await visit(url, '/sign-in', '', { key: OPERATOR_KEYS.asha, next })).headers.get('location');
  expect(await landing('/console/reviews?reason=dispute')).toBe('/console/reviews?reason=dispute');
  for (const next of ['//example.com', 'https://example.com/console', '/console/../v1/reviews'])
    expect(await landing(next)).toBe('/console');
});

test('only an operator’s key signs in, however it was pasted', async () => {
  for (const key of [` ${OPERATOR_KEYS.ravi}\r\n`, `ravi:${OPERATOR_KEYS.ravi}`])
    expect((await visit(url, '', await sessionCookie(url, key))).text).toContain('raviSign out');
  for (const key of [APP_KEY, 'wrong', '']) {
    const { status, headers } = await visit(url, '/sign-in', '', { key });
    expect([status, headers.get('set-cookie')]).toEqual([401, null]);
  }
});

test('the cookie is guarded, holds no key, and opens no API route', async () => {
  const set = async (headers = {}) =>
    (await visit(url, '/sign-in', '', { key: OPERATOR_KEYS.asha }, headers)).headers.get('set-cookie');
  expect(await set()).toMatch(/Path=\/console;.*HttpOnly; SameSite=Lax$/);
  expect(await set({ origin: url.replace('http', 'https') })).toContain('Secure');
  const token = cookie.split('=')[1]!;
  expect(
    token
      .split('.')
      .map((part) => Buffer.from(part, 'base64url'))
      .join(),
  ).not.toContain(OPERATOR_KEYS.asha);
  expect((await fetch(`${url}/v1/reviews`, { headers: { cookie } })).status).toBe(401);
  expect(await bearer(url, token)).toBe(401);
  expect((await visit(url, '', cookie.replace(/\.[^.]+\./, `.${btoa('{"exp":9999999999}')}.`))).status).toBe(
    303,
  );
});

test('a session holds in another process, until its key is removed', async () => {
  const ravi = await sessionCookie(url, OPERATOR_KEYS.ravi);
  const other = await pakka.start('api', {
    OPERATOR_KEYS: `asha:a-new-key-for-asha-1,ravi:${OPERATOR_KEYS.ravi}`,
  });
  expect([(await visit(other.url, '', ravi)).status, (await visit(other.url, '', cookie)).status]).toEqual([
    200, 303,
  ]);
});

test('a session expires', async () => {
  const operator = () =>
    createSessions([{ name: 'asha', key: OPERATOR_KEYS.asha }]).operatorOf({ get: () => cookie } as never);
  expect(await operator()).toBe('asha');
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + SESSION_HOURS * 3_600_000 + 1000 });
  expect(await operator().finally(() => vi.useRealTimers())).toBeUndefined();
});

test.each([
  { origin: 'http://example.com' },
  { origin: 'null' },
  { 'sec-fetch-site': 'cross-site' },
  { 'sec-fetch-site': 'same-site' },
])('a post with %j is refused', async (headers) => {
  for (const path of ['/sign-in', '/sign-out', '/bulk', '/reviews/x/refund'])
    expect((await visit(url, path, cookie, { key: OPERATOR_KEYS.asha }, headers)).status).toBe(403);
});

test('an empty ledger, bad input and a wrong address each get a page', async () => {
  const expected = [
    ['', 200, 'No money yet'],
    ['/reviews', 200, 'Nothing needs a person'],
    ['/bookings', 200, 'No bookings'],
    ['/search?q=%00x', 200, 'no record of that'],
    ['/reviews?reason=nonsense', 400, 'reason'],
    ['/payments/%E0%A4', 400, 'Bad Request'],
    ['/payments/nothing', 404, 'There is no booking'],
    ['/reviews/%00', 404, 'There is no case'],
    ['/events/99999999999999999999', 404, 'There is no event'],
    ['/export?from=2027-02-01&to=2027-01-01', 400, 'must be after'],
    ['/nowhere', 404, 'no page at this address'],
  ] as const;
  for (const [path, status, words] of expected) {
    const page = await visit(url, path, cookie);
    expect(page, path).toMatchObject({ status, text: expect.stringContaining(words) });
    expect(page.headers.get('content-security-policy')).toContain("default-src 'none'");
  }
});

test('with no worker, the overview does not claim that all is well, and it names a pause', async () => {
  await pakka.command('pause', '--by', 'ravi');
  const { text } = await visit(url, '', cookie);
  expect(text).toContain('Pakka may not know of every payment');
  expect(text).toContain('Paused by ravi');
});

test('with Postgres away, a page says so', async () => {
  const away = await pakka.start(
    'api',
    { DATABASE_URL: `postgres://pakka@127.0.0.1:${await getPort()}/pakka` },
    'listening',
  );
  expect(await visit(away.url, '', cookie)).toMatchObject({
    status: 503,
    text: expect.stringContaining('cannot reach its database'),
  });
});

test('a guesser is stopped, and locks out nobody else behind the same proxy', async () => {
  const { url: at } = await pakka.start('api');
  const [guesser, colleague] = ['203.0.113.9', '203.0.113.10'];
  expect(await bearer(at, APP_KEY, guesser)).toBe(200);
  for (let i = 0; i < 2 * GUESSES_PER_CLIENT; i++)
    expect(await bearer(at, 'one-stale-key', colleague)).toBe(401);
  for (let i = 0; i < GUESSES_PER_CLIENT; i++) expect(await bearer(at, unique('guess'), guesser)).toBe(401);

  expect(await bearer(at, OPERATOR_KEYS.asha, guesser)).toBe(429);
  const form = await visit(at, '/sign-in', '', { key: OPERATOR_KEYS.asha }, { 'x-forwarded-for': guesser });
  expect([form.status, Number(form.headers.get('retry-after')) > 0]).toEqual([429, true]);
  expect(await bearer(at, APP_KEY, guesser)).toBe(200);
  expect((await visit(at, '', cookie, undefined, { 'x-forwarded-for': guesser })).status).toBe(200);
  expect(await bearer(at, OPERATOR_KEYS.asha, colleague)).toBe(200);
});

test.each([
  [undefined, 429],
  ['loopback', 401],
])('with TRUST_PROXY=%s, guesses from many forwarded addresses end in %i', async (TRUST_PROXY, status) => {
  const { url: at } = await pakka.start('api', { TRUST_PROXY });
  for (let i = 0; i < GUESSES_PER_ADDRESS; i++) await bearer(at, unique('guess'), `198.51.100.${i}`);
  expect(await bearer(at, unique('guess'), '192.0.2.1')).toBe(status);
});
