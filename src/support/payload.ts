/** A stored payload as an operator may see it. */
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

/** Laid out if it is JSON, with card tokens and secrets masked. NULs are dropped, or UTF-16 would slip past the mask. */
export function payloadText(body: Uint8Array): string {
  return laidOut(new TextDecoder().decode(body).replaceAll('\0', ''))
    .replace(NAMED_SECRET, (whole, name: string, quote: string | undefined) =>
      whole.endsWith(' null') ? whole : name + (quote ?? '') + MASK,
    )
    .replace(PROVIDER_TOKEN, `$1_${MASK}`);
}
