import { dereference, validate } from '@readme/openapi-parser';
import { Ajv2020 } from 'ajv/dist/2020.js';
import formats from 'ajv-formats';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ROUTES } from '../../src/api/routes/index.js';
import { startMerchant } from '../support/merchant.js';
import { chargeRequest, paymentEvent, startPakka, unique, type Pakka } from '../support/pakka.js';
import { until } from '../support/until.js';

let pakka: Pakka;
let merchant: Awaited<ReturnType<typeof startMerchant>>;
let served: any;
let document: any;

beforeAll(async () => {
  merchant = await startMerchant(() => ({ result: 'confirmed' }));
  pakka = await startPakka({ ...merchant.settings, BANK_MAX_ATTEMPTS: '1' });
  served = (await pakka.send('/openapi.json', {})).body;
  document = await dereference(structuredClone(served));
});
afterAll(async () => {
  await pakka.stop();
  merchant.close();
});

const ajv = formats.default(new Ajv2020({ strict: false }));
/** The document allows fields to be added later. Today's replies must have none that it leaves out. */
const closed = (schema: object) =>
  JSON.parse(JSON.stringify(schema), (_key, value) =>
    value?.type === 'object' && value.properties ? { additionalProperties: false, ...value } : value,
  );
const problemsOf = (schema: object, value: unknown) =>
  ajv.validate(closed(schema), value) ? [] : ajv.errors;
const bodySchema = (operation: any) => operation.requestBody.content['application/json'].schema;

function conforms(
  method: string,
  template: string,
  reply: Awaited<ReturnType<Pakka['send']>>,
  status: number,
) {
  expect(reply.status, JSON.stringify(reply.body)).toBe(status);
  const { responses } = document.paths[template][method];
  const { schema } = responses[status < 400 ? status : 'default'].content[reply.headers.get('content-type')!];
  expect(problemsOf(schema, reply.body), `${method} ${template}`).toEqual([]);
  return reply.body;
}

async function call(status: number, method: string, template: string, id = '', body?: object) {
  const caller = template.startsWith('/v1/reviews') ? pakka.operator : pakka.app;
  if (body && status < 400)
    expect(problemsOf(bodySchema(document.paths[template][method]), body)).toEqual([]);
  return conforms(
    method,
    template,
    await caller(method.toUpperCase(), template.replace('{id}', id), body),
    status,
  );
}

test('the document is valid OpenAPI 3.1, and has every route', async () => {
  expect(await validate(structuredClone(served))).toMatchObject({ valid: true, warnings: [] });
  for (const { method, path } of ROUTES)
    expect(served.paths[path.replace(':id', '{id}')]).toHaveProperty(method);
});

test('its request schemas refuse what Pakka refuses', async () => {
  const schema = bodySchema(document.paths['/v1/bookings'].post);
  for (const bad of [
    { amount: 1.5 },
    { currency: 'rupees' },
    { id: 'a b' },
    { seat: 1 },
    { amount: undefined },
  ]) {
    const body = { id: unique('bk'), amount: 100, currency: 'INR', ...bad };
    await call(400, 'post', '/v1/bookings', '', body);
    expect(problemsOf(schema, body)).not.toEqual([]);
  }
});

test('real replies, and real calls to the app, fit it', async () => {
  const [id, resourceId] = [unique('bk'), unique('show')];
  await call(200, 'put', '/v1/resources/{id}', resourceId, { capacity: 1, closesAt: '2099-01-01T00:00:00Z' });
  const request = {
    id,
    amount: 50_000,
    currency: 'INR',
    resourceId,
    metadata: { row: 'A' },
    notes: { n: 1 },
  };
  await call(201, 'post', '/v1/bookings', '', request);
  await call(200, 'post', '/v1/bookings', '', request);
  await call(409, 'post', '/v1/bookings', '', { ...request, id: unique('bk') });
  await call(201, 'post', '/v1/bookings', '', {
    ...request,
    id: unique('bk'),
    resourceId: null,
    provider: 'stripe',
  });
  const { id: razorpay_payment_id, signature: razorpay_signature } = await pakka.bank.pay({ bookingId: id });
  await call(202, 'post', '/v1/bookings/{id}/return', id, { razorpay_payment_id, razorpay_signature });
  await pakka.reaches(id, 'confirmed');
  await call(200, 'get', '/v1/resources/{id}', resourceId);
  await call(200, 'post', '/v1/bookings/{id}/cancel', id, {});
  await call(404, 'get', '/v1/bookings/{id}', 'none');

  const charge = await call(202, 'post', '/v1/charges', '', chargeRequest('token_unreachable'));
  const open = await pakka.caseOf({ bookingId: charge.id });
  await call(200, 'get', '/v1/bookings/{id}', charge.id);
  await call(200, 'get', '/v1/reviews');
  await call(200, 'post', '/v1/reviews/{id}/decision', open.id, { action: 'dismiss', note: 'Gone.' });
  await call(200, 'get', '/v1/reviews/{id}', open.id);
  conforms('post', '/webhooks/razorpay', await pakka.webhook(paymentEvent('failed', {})), 200);
  conforms('post', '/webhooks/razorpay', await pakka.webhook('{}', {}, 'wrong'), 401);

  const types = [
    'booking.cancelled',
    'booking.confirm',
    'booking.confirmed',
    'refund.completed',
    'review.closed',
    'review.opened',
  ];
  await until(() => [...new Set(merchant.received.map(({ message }) => message.type))].sort(), types);
  await call(200, 'get', '/v1/events');
  for (const { path, message } of merchant.received)
    expect(problemsOf(bodySchema(document.webhooks[path.slice(1)].post), message)).toEqual([]);
  const { schema } = document.webhooks.confirm.post.responses[200].content['application/json'];
  expect(problemsOf(schema, { result: 'not_mine' })).toEqual([]);
  expect(problemsOf(schema, { result: 'yes' })).not.toEqual([]);
});
