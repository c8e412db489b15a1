import { once } from 'node:events';
import { connect, createServer, type ServerHttp2Stream } from 'node:http2';
import type { AddressInfo } from 'node:net';
import { protos } from '@google-cloud/pubsub';
import { IamProtos } from 'google-gax';
import { onTestFinished } from 'vitest';

const { iam } = IamProtos.google;
const { pubsub } = protos.google;

/** A gRPC status to fail with, or an encoded reply. */
type Rule = number | Uint8Array;

export const mayPull = iam.v1.TestIamPermissionsResponse.encode({
  permissions: ['pubsub.subscriptions.consume'],
}).finish();
export const mayNotPull = iam.v1.TestIamPermissionsResponse.encode({}).finish();
export const policy = (role: string, member: string) =>
  iam.v1.Policy.encode({ bindings: [{ role, members: [member] }] }).finish();

/**
 * Stands in front of the emulator, which has no IAM and refuses nothing. It answers the methods named
 * in `rules` itself, passes on the rest, and notes what is called.
 */
export async function gate(
  emulatorHost: string,
  rules: Record<string, Rule> = {},
  afterwards = onTestFinished,
) {
  const calls: string[] = [];
  const acks: string[] = [];
  const upstream = connect(`http://${emulatorHost}`);
  const server = createServer().on('stream', (stream, headers) => {
    const method = headers[':path']!.split('/').pop()!;
    calls.push(method);
    stream.on('error', () => undefined);
    const rule = rules[method];
    if (rule !== undefined) {
      answer(stream, rule);
      return;
    }

    const request = upstream.request(headers).on('error', () => stream.destroy());
    let trailers = {};
    request.on('trailers', (received) => (trailers = received));
    request.on('response', (response) => {
      if (stream.destroyed) return;
      if ('grpc-status' in response) {
        stream.respond(response, { endStream: true });
        return;
      }
      stream.respond(response, { waitForTrailers: true });
      request.pipe(stream.on('wantTrailers', () => stream.sendTrailers(trailers)));
    });
    stream.on('close', () => request.destroy()).pipe(request);
    if (method === 'Acknowledge') {
      stream.on('data', (frame: Buffer) =>
        acks.push(...pubsub.v1.AcknowledgeRequest.decode(frame.subarray(5)).ackIds),
      );
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  afterwards(() => {
    upstream.destroy();
    server.close();
  });
  return { emulatorHost: `127.0.0.1:${(server.address() as AddressInfo).port}`, rules, calls, acks };
}

function answer(stream: ServerHttp2Stream, rule: Rule) {
  const headers = { ':status': 200, 'content-type': 'application/grpc' };
  stream.resume();
  if (typeof rule === 'number') {
    stream.respond({ ...headers, 'grpc-status': rule, 'grpc-message': 'refused' }, { endStream: true });
    return;
  }
  const prefix = Buffer.alloc(5);
  prefix.writeUInt32BE(rule.length, 1);
  stream.respond(headers, { waitForTrailers: true });
  stream
    .on('wantTrailers', () => stream.sendTrailers({ 'grpc-status': 0 }))
    .end(Buffer.concat([prefix, rule]));
}
