import { Client, Connection, defaultGrpcRetryOptions, makeGrpcRetryInterceptor } from '@temporalio/client';
import type { TemporalOptions } from '../workers/temporal/workers.js';

/** Few, so that a Temporal that is down holds up nothing. */
const ATTEMPTS = 3;

/** A client for a few questions. It connects at its first call. Close its connection afterwards. */
export function openTemporalClient({ connection, namespace }: TemporalOptions): Client {
  const { address, tls, apiKey, metadata } = connection;
  return new Client({
    connection: Connection.lazy({
      address,
      tls,
      apiKey,
      metadata,
      interceptors: [makeGrpcRetryInterceptor(defaultGrpcRetryOptions({ maxAttempts: ATTEMPTS }))],
    }),
    namespace,
  });
}
