import { describe, expect, test } from 'vitest';
import { adapter, answering, closedOrigin, failureOf, NAMES, serve, soon } from './rig.js';

describe.each(NAMES)('%s', (name) => {
  const card = { customerId: 'cust_1', token: 'token_1' };
  const request = { key: 'send_1', orderRef: 'order_1', amount: 500, currency: 'INR', card };
  const chargeAt = (url: string, signal = soon()) => failureOf(adapter(name, url).charge(request, signal));

  test('a refused connection and a failed handshake sent nothing', async () => {
    const notSent = { kind: 'unreachable', code: 'no_connection' };
    expect(await chargeAt(await closedOrigin())).toEqual(notSent);
    expect(await chargeAt((await answering(200, {})).replace('http:', 'https:'))).toEqual(notSent);
  });

  test.each([
    [502, '<html>Bad gateway</html>', 'http_502'],
    [408, '<html>Request timeout</html>', 'http_408'],
    [504, '', 'http_504'],
    [409, {}, 'http_409'],
    [200, '<html>Welcome</html>', 'unreadable_reply'],
    [200, {}, 'unreadable_reply'],
    [200, 'null', 'unreadable_reply'],
    [204, '', 'unreadable_reply'],
  ])('%i with %j leaves the outcome unknown', async (status, body, code) => {
    expect(await chargeAt(await answering(status, body))).toEqual({ kind: 'unknown', code });
  });

  test('a redirect is not followed', async () => {
    const url = await answering(307, '', { location: await closedOrigin() });
    expect(await chargeAt(url)).toEqual({ kind: 'unknown', code: 'http_307' });
  });

  test('a reply that breaks off, or stalls, leaves the outcome unknown', async () => {
    const broken = await serve((_request, response) => response.write('{', () => response.destroy()));
    expect(await chargeAt(broken)).toEqual({ kind: 'unknown', code: 'connection_lost' });
    const stalled = await serve((_request, response) => response.write('{'));
    expect(await chargeAt(stalled, soon(100))).toEqual({ kind: 'unknown', code: 'timeout' });
  });

  test('a reply of over 16 MiB is given up', async () => {
    expect(await chargeAt(await answering(200, ' '.repeat(17 * 2 ** 20)))).toMatchObject({
      code: 'reply_too_large',
    });
  });

  test('Retry-After is read as seconds or as a date', async () => {
    const waitFor = async (value: string) =>
      (await chargeAt(await answering(503, 'Busy', { 'retry-after': value }))).retryAfterMs;
    expect(await waitFor('7')).toBe(7000);
    expect(await waitFor(new Date(Date.now() + 600_000).toUTCString())).toSatisfy(
      (ms: number) => ms > 570_000 && ms <= 600_000,
    );
    expect(await waitFor(new Date(0).toUTCString())).toBe(0);
    expect(await waitFor('1800000000')).toBe(86_400_000);
    expect(await waitFor('soon')).toBeUndefined();
  });
});
