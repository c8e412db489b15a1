/** Decodes the JSON that callers send. */
import { visit, type JSONVisitor } from 'jsonc-parser';
import { Refusal } from './refusal.js';
import { storable } from './text.js';

export const MAX_REQUEST_BYTES = 64 * 1024;
const MAX_REQUEST_DEPTH = 32;
const NOT_UTF8 = 'The body is not UTF-8 text.';

type Container = unknown[] | Record<string, unknown>;

const utf8 = new TextDecoder('utf-8', { fatal: true });

function invalidJson(detail: string): Refusal {
  return new Refusal('invalid', 'invalid_json', storable(detail));
}

function decode(bytes: Uint8Array): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw invalidJson(NOT_UTF8);
  }
}

/**
 * Like `JSON.parse`, but refuses deep nesting, and what would otherwise be dropped in silence: the first of two equal
 * keys, and `__proto__`. No message quotes a value, which may be a card token.
 */
export function parseJson(bytes: Uint8Array): unknown {
  if (bytes.length > MAX_REQUEST_BYTES) {
    throw new Refusal('invalid', 'too_large', `The body is larger than ${MAX_REQUEST_BYTES} bytes.`);
  }
  const top: unknown[] = [];
  const parents: Container[] = [];
  let current: Container = top;
  let key = '';

  function add(value: unknown): void {
    if (Array.isArray(current)) current.push(value);
    else current[key] = value;
  }
  function enter(container: Container): void {
    add(container);
    if (parents.push(current) > MAX_REQUEST_DEPTH)
      throw invalidJson(`The body nests more than ${MAX_REQUEST_DEPTH} deep.`);
    current = container;
  }
  function leave(): void {
    current = parents.pop() ?? top;
  }

  const visitor: JSONVisitor = {
    onObjectBegin: () => enter({}),
    onArrayBegin: () => enter([]),
    onObjectEnd: leave,
    onArrayEnd: leave,
    onLiteralValue: add,
    onObjectProperty(name) {
      if (name === '__proto__') throw invalidJson('The body must not have a key named "__proto__".');
      if (Object.hasOwn(current, name))
        throw invalidJson(`The body has the key "${name.slice(0, 40)}" twice in one object.`);
      key = name;
    },
    onError(_code, position) {
      throw invalidJson(
        bytes.includes(0) ? NOT_UTF8 : `The body is not valid JSON (at position ${position}).`,
      );
    },
  };
  visit(decode(bytes), visitor, { disallowComments: true });
  return top[0];
}
