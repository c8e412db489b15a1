/**
 * dotenv reads the file. It never complains, so each line that sets one of Pakka's settings is then compared with the
 * value that dotenv gave. Other programs may share the file, and their lines are not judged. No message quotes a value.
 */
import { parse } from 'dotenv';
import { SETTINGS } from './settings.js';

/** The name that a line begins with, after any shell's keyword, and what was typed as its value. */
const ASSIGNMENT = /^[^\w#;/]*(?:(?:export|set|env)[\s:]+)?([\w.-]+)\s*[=:]?\s*(.*)/i;
/** Nothing, as in a template, with or without a comment. */
const BLANK = /^(""|'')?\s*(#(\s|$)|$)/;
/** `${NAME}`, `$(command)` or `$NAME`. */
const EXPANSION = /\$\{\w+[^}]*\}|^\$(\(|[A-Z_]+$)/;

const isOurs = (name: string): boolean => Object.hasOwn(SETTINGS.shape, name) || name.startsWith('TEMPORAL_');

/** Why `value` may not be what the person who typed the line meant, or null. */
function doubtAbout(typed: string, value: string): string | null {
  // A value over several lines is a certificate. Pakka's other settings refuse a line break.
  if (BLANK.test(typed) || value.includes('\n')) return null;
  const quote = /^["'`]/.exec(typed)?.[0] ?? '';
  if (quote && value.startsWith(quote)) return 'opens a quote that does not close at the end of its value';
  const written = quote + value + quote;
  if (typed.startsWith(`${written}#`))
    return 'has a # that would cut its value short: put the value in single quotes, or a space before a comment';
  if (!typed.startsWith(written) || !/^\s*(#|$)/.test(typed.slice(written.length)))
    return 'has another value on another line: keep one';
  if (quote !== "'" && EXPANSION.test(value))
    return 'has a $ that Pakka does not expand: write the value out, or put it in single quotes to mean it as it is';
  return null;
}

/** Names in upper case, and their values. Throws an error that names every doubtful line. */
export function parseEnvFile(text: string): [string, string][] {
  if (text.includes('\0')) throw new Error('it is not UTF-8 text. Save it as UTF-8.');
  const values = new Map(Object.entries(parse(text)).map(([name, value]) => [name.toUpperCase(), value]));
  const problems = text.split(/\r\n?|\n/).flatMap((line, index) => {
    const [, given = '', typed = ''] = ASSIGNMENT.exec(line) ?? [];
    const name = given.toUpperCase();
    if (!isOurs(name)) return [];
    const value = values.get(name);
    if (value === undefined) return `line ${index + 1} must read ${name}=value`;
    const doubt = doubtAbout(typed, value);
    return doubt ? `line ${index + 1}: ${name} ${doubt}` : [];
  });
  if (problems.length > 0) throw new Error(['these lines need mending:', ...problems].join('\n  - '));
  return [...values];
}
