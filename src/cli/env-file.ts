/**
 * dotenv reads each line. It never complains, so this refuses the lines of which it would keep only a part, or
 * nothing. Other programs may share the file: only Pakka's own settings are judged. No message quotes a value.
 */
import { parse } from 'dotenv';
import { SETTINGS } from './settings.js';

const isOurs = (name: string): boolean => Object.hasOwn(SETTINGS.shape, name) || name.startsWith('TEMPORAL_');

/** What follows the name, as it was typed. */
const typedValue = (line: string): string => line.replace(/^[^=:]*[=:]/, '').trim();

function opensQuote(statement: string): boolean {
  const [value] = Object.values(parse(statement));
  return /^["'`]/.test(typedValue(statement)) && value?.[0] === typedValue(statement)[0];
}

/** Each line by its number, or several lines where a quoted value, such as a certificate, runs over them. */
function* statementsOf(lines: string[]): Generator<[number, string]> {
  for (let first = 0; first < lines.length; first++) {
    const upTo = (last: number): string => lines.slice(first, last + 1).join('\n');
    const closing = opensQuote(upTo(first))
      ? lines.findIndex((_, at) => at > first && !opensQuote(upTo(at)))
      : -1;
    const last = Math.max(first, closing);
    yield [first + 1, upTo(last)];
    first = last;
  }
}

function doubtAbout(statement: string): string | null {
  const typed = typedValue(statement);
  if (opensQuote(statement)) return 'opens a quote that does not close at the end of its value';
  if (/^(?!["'`])(\S*|[^#]*[^\s#])#/.test(typed) && !/^#(\s|$)/.test(typed))
    return 'has a # that would cut its value short: put the value in single quotes, or a space before a comment';
  if (!typed.startsWith("'") && /\$\{\w+[^}]*\}|^"?\$(\(|[A-Z_]+"?$)/.test(typed.replace(/\s#.*/, '')))
    return 'has a $ that Pakka does not expand: write the value out, or put it in single quotes to mean it as it is';
  return null;
}

/** Names in upper case, and their values. Throws an error that names every doubtful line. */
export function parseEnvFile(text: string): [string, string][] {
  if (text.includes('\0')) throw new Error('it is not UTF-8 text. Save it as UTF-8.');
  const settings = new Map<string, { value: string; line: number }>();
  const problems: string[] = [];
  for (const [line, statement] of statementsOf(text.split(/\r\n?|\n/))) {
    const [[given, value] = []] = Object.entries(parse(statement));
    if (given === undefined || value === undefined) {
      const named = /^\s*[#;]|^\s*\/\//.test(statement)
        ? undefined
        : statement.match(/\w+/g)?.slice(0, 2).find(isOurs);
      if (named) problems.push(`line ${line} must read ${named}=value`);
      continue;
    }
    const name = given.toUpperCase();
    const earlier = settings.get(name);
    const repeated = earlier?.value && earlier.value !== value;
    const doubt = repeated ? `has another value on line ${earlier.line}: keep one` : doubtAbout(statement);
    if (doubt && isOurs(name)) problems.push(`line ${line}: ${name} ${doubt}`);
    settings.set(name, { value, line });
  }
  if (problems.length > 0) throw new Error(['these lines need mending:', ...problems].join('\n  - '));
  return [...settings].map(([name, { value }]) => [name, value]);
}
