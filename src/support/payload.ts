/** A stored payload as an operator may see it. */
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

export const MAX_SHOWN = 64 * 1024;
const MASK = '••••••••';

/** These go by the text, since the payloads that people must read are those that could not be parsed. */
const NAMED_SECRET =
  /((?:token|secret|cv[vc]|payment_?method|\bpan|\b(?:card_?)?number)(?:_?id)?[\\"']{0,8}\s{0,99}[:=>][\s[]{0,99})(?:(\\{0,7}["'])[^"'\\\n]*|[\w.:+/=-]+)/gi;
const PROVIDER_TOKEN = /\b(token|tok|pm|card|src)_(?!id\b)[\w-]+\b(?!["']\s{0,9}:)/g;

/** Indentation grows with depth, so only what is of a size to be read is laid out. */
function laidOut(text: string): string {
  if (text.length > MAX_SHOWN || text.split(/[[{]/).length > 500) return text;
  try {
    return JSON.stringify(JSON.parse(text), null, 2);
  } catch {
    return text;
  }
}

function masked(text: string): string {
  return text
    .replace(NAMED_SECRET, (whole, name: string, quote: string | undefined) =>
      whole.endsWith(' null') ? whole : name + (quote ?? '') + MASK,
    )
    .replace(PROVIDER_TOKEN, `$1_${MASK}`);
}

/** Laid out if it is JSON, with card tokens and secrets masked. A byte-order mark decides the encoding. */
export function payloadText(body: Uint8Array): string {
  const text = legacyHookDecode(body, 'utf-8');
  const nul = text.indexOf('\0');
  if (nul === -1) return masked(laidOut(text));
  // UTF-16 with no mark has a NUL beside each letter, so the mask would not find a token in it.
  return `${masked(text.slice(0, nul))}\n[The rest is hidden: it has a NUL byte, so secrets in it cannot be masked.]`;
}
