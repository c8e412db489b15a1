/** What a user can read from Pakka, through its documented routes and views alone. */
import pg from 'pg';
import { OPERATOR_KEYS } from '../support/credentials.js';

export type Answers = Awaited<ReturnType<typeof readAnswers>>;

export async function getText(url: string, path: string) {
  const response = await fetch(url + path, { headers: { authorization: `Bearer ${OPERATOR_KEYS.asha}` } });
  const text = await response.text();
  if (!response.ok) throw new Error(`GET ${path} gave ${response.status}: ${text}`);
  return text;
}

export const getJson = async (url: string, path: string) => JSON.parse(await getText(url, path));

async function readViews(databaseUrl: string) {
  const client = new pg.Client(databaseUrl);
  await client.connect();
  const rows = async (view: string, order: string) => {
    const result = await client.query(`select * from pakka_finance.${view} order by ${order}`);
    return JSON.parse(JSON.stringify(result.rows)) as object[];
  };
  try {
    return {
      movementsView: await rows('movements', 'id collate "C", type'),
      paymentsView: await rows('payments', 'id collate "C"'),
      bookingsView: await rows('bookings', 'id collate "C"'),
    };
  } finally {
    await client.end();
  }
}

export async function readAnswers(url: string, databaseUrl: string) {
  const items = async (path: string): Promise<any[]> => (await getJson(url, `${path}limit=1000`)).items;
  const exported = (await getText(url, '/v1/export?format=json')).trim().split('\n');
  return {
    bookings: await items('/v1/bookings?'),
    openCases: await items('/v1/reviews?status=open&'),
    closedCases: await items('/v1/reviews?status=closed&'),
    resources: [await getJson(url, '/v1/resources/show'), await getJson(url, '/v1/resources/full')],
    feed: await items('/v1/events?'),
    // Rows of the same second come in no promised order.
    exported: exported.map((line) => JSON.parse(line)).sort((a, b) => (a.id < b.id ? -1 : 1)),
    ...(await readViews(databaseUrl)),
  };
}
