/** Decodes the JSON that callers send. */
import { visit } from 'jsonc-parser';
import { Refusal } from './refusal.js';
import { storable } from './text.js';

export const MAX_REQUEST_BYTES = 64 * 1024;
const MAX_REQUEST_DEPTH = 32;

const utf8 = new TextDecoder('utf-8', { fatal: true });

function invalidJson(detail: string): Refusal {
  return new Refusal('invalid', 'invalid_json', storable(detail));
}

/** Refuses what would otherwise be dropped in silence: the first of two equal keys, and `__proto__`. */
function checkStructure(json: string): void {
  const keysAtDepth: Set<string>[] = [];
  const enter = (): void => {
    if (keysAtDepth.push(new Set()) > MAX_REQUEST_DEPTH)
      throw invalidJson(`The body nests more than ${MAX_REQUEST_DEPTH} deep.`);
  };
  const leave = (): void => void keysAtDepth.pop();
  visit(json, {
    ...{ onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave },
    onObjectProperty(key) {
      if (key === '__proto__') throw invalidJson('The body must not have a key named "__proto__".');
      const keys = keysAtDepth.at(-1);
      if (keys?.has(key))
        throw invalidJson(`The body has the key "${key.slice(0, 40)}" twice in one object.`);
      keys?.add(key);
    },
  });
}

/** The parser's own message is left out: it quotes the input, which may hold a card token. */
export function parseJson(bytes: Uint8Array): unknown {
  if (bytes.length > MAX_REQUEST_BYTES) {
    throw new Refusal('invalid', 'too_large', `The body is larger than ${MAX_REQUEST_BYTES} bytes.`);
  }
  try {
    const json = utf8.decode(bytes);
    const value: unknown = JSON.parse(json);
    checkStructure(json);
    return value;
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const position = error instanceof SyntaxError ? /at position \d+/.exec(error.message)?.[0] : undefined;
    const cause =
      error instanceof SyntaxError && !bytes.includes(0)
        ? `valid JSON${position ? ` (${position})` : ''}`
        : 'UTF-8 text';
    throw invalidJson(`The body is not ${cause}.`);
  }
}
