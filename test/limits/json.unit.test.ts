/** `parseJson` must read what `JSON.parse` reads, and nothing more. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson } from '../../src/contracts/json.js';
import { Refusal } from '../../src/contracts/refusal.js';

const ours = (text: string) => parseJson(Buffer.from(text));

const PIECES = [
  ...[
    '{',
    '}',
    '[',
    ']',
    ',',
    ':',
    '"',
    '"a"',
    '{"b":',
    '\\',
    '\\u00e9',
    '\\ud800',
    '\\x',
    "'",
    '//',
    '/**/',
  ],
  ...['0', '1', '-', '+', '.', 'e', 'E', 'true', 'null', 'NaN', ' ', '\t', '\r', '\n', '\v', '\f', '\0'],
  ...['\u00a0', '\u2028'],
];

test('any JSON value is read as it was written', () => {
  const values = fc.json({ maxDepth: 8, stringUnit: 'binary' }).filter((text) => !text.includes('__proto__'));
  fc.assert(
    fc.property(values, (text) => {
      expect(JSON.stringify(ours(text))).toBe(text);
    }),
    { numRuns: 2000 },
  );
});

test('text that is nearly JSON is read or refused as JSON.parse does', () => {
  const texts = fc.array(fc.constantFrom(...PIECES), { maxLength: 6 }).map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(texts, fc.constantFrom('%', '[%]', '"%"', '{"k":%}'), (piece, frame) => {
      const text = frame.replace('%', piece);
      let expected: unknown;
      try {
        expected = JSON.parse(text);
      } catch {
        expect(() => ours(text)).toThrow(Refusal);
        return;
      }
      expect(ours(text)).toEqual(expected);
    }),
    { numRuns: 20_000 },
  );
});

test('32 levels are read, and 33 are not', () => {
  const nested = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);
  expect(JSON.stringify(ours(nested(32)))).toBe(nested(32));
  expect(() => ours(nested(33))).toThrow('nests more than 32 deep');
});
