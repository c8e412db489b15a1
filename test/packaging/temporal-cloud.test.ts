import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, createSecureServer } from 'node:http2';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { startPakka } from '../support/pakka.js';
import { temporalBinary } from '../support/servers.js';
import { until } from '../support/until.js';
import { emptyFolder } from './program.js';

const PERMISSION_DENIED = 7;

/** Stands where Temporal Cloud would: it wants a client certificate, notes each key, and lets nobody register attributes. */
async function startGate(upstreamAddress: string, key: Buffer, cert: Buffer) {
  const authorizations = new Set<string | undefined>();
  const upstream = connect(`http://${upstreamAddress}`).on('error', () => undefined);
  const server = createSecureServer({ key, cert, ca: cert, requestCert: true });
  server.on('stream', (stream, headers) => {
    stream.on('error', () => undefined);
    authorizations.add(headers.authorization);
    if (headers[':path']!.includes('OperatorService')) {
      const refusal = { 'content-type': 'application/grpc', 'grpc-status': PERMISSION_DENIED };
      stream.resume().respond(refusal, { endStream: true });
      return;
    }
    let trailers = {};
    const call = upstream.request({ ...headers, ':scheme': 'http' }).on('error', () => stream.destroy());
    call.on('trailers', (sent) => (trailers = sent));
    call.on('response', (reply) => {
      if (stream.destroyed) return;
      stream.respond(reply, { waitForTrailers: true, endStream: 'grpc-status' in reply });
      if (!('grpc-status' in reply)) call.pipe(stream);
    });
    stream.on('wantTrailers', () => stream.sendTrailers(trailers)).on('close', () => call.close());
    stream.pipe(call);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => {
    server.close();
    upstream.destroy();
  };
  return { address: `127.0.0.1:${(server.address() as AddressInfo).port}`, authorizations, close };
}

test('TLS and an API key reach Temporal, and without the right to register attributes it prints a command that works', async (context) => {
  const folder = await emptyFolder(context);
  const [key, cert] = [join(folder, 'key.pem'), join(folder, 'cert.pem')];
  await execa('openssl', [
    ...'req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=temporal.test'.split(' '),
    ...['-addext', 'subjectAltName=DNS:temporal.test', '-addext', 'basicConstraints=critical,CA:FALSE'],
    ...['-keyout', key, '-out', cert],
  ]);
  const pakka = await startPakka({}, null);
  const gate = await startGate(pakka.env.TEMPORAL_ADDRESS!, readFileSync(key), readFileSync(cert));
  context.onTestFinished(() => pakka.stop().finally(gate.close));
  await pakka.start('api,worker', {
    TEMPORAL_ADDRESS: gate.address,
    TEMPORAL_API_KEY: 'the-key',
    TEMPORAL_TLS_SERVER_NAME: 'temporal.test',
    TEMPORAL_TLS_SERVER_CA_CERT_PATH: cert,
    TEMPORAL_TLS_CLIENT_CERT_PATH: cert,
    TEMPORAL_TLS_CLIENT_KEY_PATH: key,
  });

  // A charge is made by a Temporal activity and by nothing else.
  await pakka.reaches(await pakka.charge('token_charged'), 'confirmed');
  expect([...gate.authorizations]).toEqual(['Bearer the-key']);

  const { fix } = pakka.logs().find(({ msg }) => msg.includes('without search attributes'));
  await execa(temporalBinary(), [...fix.split(' ').slice(1), '--address', pakka.env.TEMPORAL_ADDRESS]);
  const query = 'PakkaBookingId = "-" AND PakkaOrderId = "-" AND PakkaState = "-"';
  await until(() => pakka.temporal.workflow.count(query), { count: 0 });
});
