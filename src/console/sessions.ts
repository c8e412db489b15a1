/**
 * A session is a token signed with a secret derived from the operator's own key. So every API process accepts it with
 * nothing shared, and removing the key ends it.
 */
import { scrypt } from 'node:crypto';
import { promisify } from 'node:util';
import { parse } from 'cookie';
import type { CookieOptions, Request, Response } from 'express';
import { jwtVerify, SignJWT } from 'jose';

export const SESSION_HOURS = 12;
const COOKIE = 'pakka_session';

export interface Sessions {
  begin(request: Request, response: Response, key: string): Promise<void>;
  end(request: Request, response: Response): void;
  /** The name of the operator who is signed in. */
  operatorOf(request: Request): Promise<string | undefined>;
}

/** Slow on purpose: a cookie is not counted as a guess, so trying keys through cookies has to cost the guesser. */
const secretOf = (key: string): Promise<Buffer> =>
  promisify<string, string, number, Buffer>(scrypt)(key, 'pakka console session', 32);

/** Lax, so that a link in an alert opens signed in. `Origin` shows https even behind a proxy that is not trusted. */
function cookieOptions(request: Request): CookieOptions {
  const secure = request.secure || request.get('origin')?.startsWith('https://');
  return { httpOnly: true, sameSite: 'lax', path: '/console', secure };
}

export function createSessions(operators: readonly { name: string; key: string }[]): Sessions {
  const signers = operators.map(({ name, key }) => ({ name, secret: secretOf(key) }));
  return {
    async begin(request, response, key) {
      const token = await new SignJWT()
        .setProtectedHeader({ alg: 'HS256' })
        .setExpirationTime(`${SESSION_HOURS}h`)
        .sign(await secretOf(key));
      response.cookie(COOKIE, token, { ...cookieOptions(request), maxAge: SESSION_HOURS * 3_600_000 });
    },
    end: (request, response) => void response.clearCookie(COOKIE, cookieOptions(request)),
    async operatorOf(request) {
      const token = parse(request.get('cookie') ?? '')[COOKIE];
      if (!token) return undefined;
      const signer = signers.map(async ({ name, secret }) =>
        jwtVerify(token, await secret, { algorithms: ['HS256'] }).then(() => name),
      );
      return Promise.any(signer).catch(() => undefined);
    },
  };
}
