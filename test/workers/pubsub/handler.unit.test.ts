import { AckError } from '@google-cloud/pubsub';
import { expect, test, vi } from 'vitest';
import { handle } from '../../../src/workers/pubsub/handler.js';
import { capturedLog } from './harness.js';

function delivery(attributes = {}) {
  const settle = () => vi.fn(() => Promise.resolve('SUCCESS' as const));
  const message = { id: 'm1', data: Buffer.from('tok_secret'), attributes, deliveryAttempt: 3 };
  return { ...message, ackWithResponse: settle(), nackWithResponse: settle() };
}
const sinkThat = (record: () => Promise<void>) => ({ record: vi.fn(record), alive: () => Promise.resolve() });
const commits = () => Promise.resolve();
const fails = () => Promise.reject(Object.assign(new Error('database is down'), { detail: 'tok_secret' }));

test('acknowledges only after the commit', async () => {
  const message = delivery({ a: 'b' });
  const sink = sinkThat(async () => {
    await new Promise(setImmediate);
    expect(message.ackWithResponse).not.toHaveBeenCalled();
  });
  await handle(message, false, sink, capturedLog().log);
  expect(sink.record).toHaveBeenCalledWith({
    dead: false,
    id: 'm1',
    data: message.data,
    attributes: { a: 'b' },
    deliveries: 3,
  });
  expect(message.ackWithResponse).toHaveBeenCalledOnce();
  expect(message.nackWithResponse).not.toHaveBeenCalled();
});

test('nacks when the commit fails, and logs nothing of the payload', async () => {
  const message = delivery();
  const { lines, log } = capturedLog();
  await handle(message, false, sinkThat(fails), log);
  expect(message.nackWithResponse).toHaveBeenCalledOnce();
  expect(message.ackWithResponse).not.toHaveBeenCalled();
  expect(lines).toMatchObject([{ reason: 'database is down' }]);
  expect(JSON.stringify(lines)).not.toContain('tok_secret');
});

test.each([
  ['ack', commits],
  ['nack', fails],
] as const)('logs a refused %s with its reason', async (answer, record) => {
  const message = delivery();
  message[`${answer}WithResponse`].mockRejectedValue(new AckError('INVALID', 'expired'));
  const { lines, log } = capturedLog();
  await handle(message, false, sinkThat(record), log);
  expect(lines.at(-1)).toMatchObject({
    msg: expect.stringContaining(`refused the ${answer}`),
    reason: 'INVALID : expired',
  });
});

test.each([
  ['7', 7],
  [undefined, 0],
  ['-1', 0],
  ['many', 0],
  ['99999999999', 0],
])('a dead letter whose source count is %s was delivered %i times', async (count, deliveries) => {
  const sink = sinkThat(commits);
  await handle(delivery({ CloudPubSubDeadLetterSourceDeliveryCount: count }), true, sink, capturedLog().log);
  expect(sink.record).toHaveBeenCalledWith(expect.objectContaining({ dead: true, deliveries }));
});
