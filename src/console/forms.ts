import type { Request } from 'express';
import { readBody } from '../api/body.js';
import { Problem } from '../api/problems.js';

/** Room for the ids of the largest bulk decision. */
const MAX_FORM_BYTES = 512 * 1024;

/** Browsers send `Sec-Fetch-Site` to https and localhost, and `Origin` with every post. A page can forge neither. */
function isCrossSite(request: Request): boolean {
  const site = request.get('sec-fetch-site');
  if (site) return site !== 'same-origin';
  const origin = request.get('origin');
  return origin !== undefined && URL.parse(origin)?.host !== request.host;
}

/** The fields of a query or of a posted form. One left blank counts as absent. */
export async function readFields(request: Request): Promise<URLSearchParams> {
  const posted = request.method === 'POST';
  if (posted && isCrossSite(request)) {
    throw new Problem(403, 'cross_site', 'That form was sent from another site, so nothing was done.');
  }
  const text = posted
    ? (await readBody(request, MAX_FORM_BYTES)).toString()
    : /\?(.*)/.exec(request.url)?.[1];
  return new URLSearchParams([...new URLSearchParams(text)].filter(([, value]) => value.trim() !== ''));
}

/** The named fields that are present, for a schema to parse. */
export function pick(fields: URLSearchParams, ...names: string[]): Record<string, string> {
  return Object.fromEntries([...fields].filter(([name]) => names.includes(name)));
}
