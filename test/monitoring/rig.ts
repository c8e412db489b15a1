import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { Pakka } from '../support/pakka.js';
import { until } from '../support/until.js';

export const URL_SECRET = 'T000/B000/the-secret-in-the-url';

/** An incoming webhook that keeps what it takes, and answers with `status`. */
export async function startChannel() {
  const channel = { status: 200, refused: 0, posts: [] as any[] };
  const server = createServer((request, response) => {
    void json(request).then((post) => {
      if (channel.status === 200) channel.posts.push(post);
      else channel.refused += 1;
      response.writeHead(channel.status).end();
    });
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return Object.assign(channel, {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/services/${URL_SECRET}`,
    saying: (words: string): string[] =>
      channel.posts.map(({ text }) => text as string).filter((text) => text.includes(words)),
    close: () => server.close().closeAllConnections(),
  });
}

export async function statusOf(pakka: Pakka) {
  const { status, body } = await pakka.send('/statusz', {});
  return { status, causes: [...new Set(body.stalls.map(({ cause }: any) => cause))], body };
}

export const green = (pakka: Pakka) => until(() => statusOf(pakka), { status: 200, causes: [] });
export const red = (pakka: Pakka, causes: unknown) => until(() => statusOf(pakka), { status: 503, causes });

/** The samples of a scrape, by name with labels. */
export function samples(text: string): Record<string, number> {
  const lines = text.split('\n').filter((line) => line && !line.startsWith('#'));
  return Object.fromEntries(lines.map((line) => [line.replace(/ \S+$/, ''), Number(line.split(' ').at(-1))]));
}

export const scrape = async (pakka: Pakka) => samples((await pakka.operator('GET', '/metrics')).body);

/** Waits for Postgres's clock, and fails if `check` does at any moment until then. */
export async function holdsFor(pakka: Pakka, ms: number, check: () => unknown) {
  const [{ end }] = await pakka.sql(`select now() + $1 * interval '1 ms' as end`, [ms]);
  do await check();
  while ((await pakka.sql('select pg_sleep(0.1), now() < $1 as more', [end]))[0].more);
}
