import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import readBody from 'raw-body';
import { MAX_REQUEST_BYTES } from '../contracts/json.js';

/** A 2xx answer. Its body is null if it was cut short or too large. */
export interface Accepted {
  body: Buffer | null;
}

/**
 * Posts once, over a kept-alive connection, and follows no redirect. Gives a code for anything but a 2xx answer. It does
 * not use `fetch`, which takes several times the processor time.
 */
export function post(
  url: URL,
  headers: Record<string, string>,
  body: string,
  timeoutMs: number,
): Promise<Accepted | string> {
  return new Promise((resolve) => {
    const request = (url.protocol === 'https:' ? httpsRequest : httpRequest)(url, {
      method: 'POST',
      headers,
    });
    let [isAnswered, isLate] = [false, false];
    const timer = setTimeout(() => {
      isLate = true;
      request.destroy();
    }, timeoutMs);

    async function read(response: IncomingMessage): Promise<void> {
      isAnswered = true;
      const { statusCode = 0 } = response;
      // Only a body that was read to its end leaves the connection fit for the next call.
      const given = await readBody(response, { limit: MAX_REQUEST_BYTES }).catch(
        () => void request.destroy(),
      );
      resolve(statusCode >= 200 && statusCode < 300 ? { body: given ?? null } : `http_${statusCode}`);
    }
    request
      .on('response', (response) => void read(response))
      .on('error', () => undefined)
      .on('close', () => {
        clearTimeout(timer);
        if (!isAnswered) resolve(isLate ? 'timeout' : 'no_connection');
      })
      .end(body);
  });
}
