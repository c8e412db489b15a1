/** A span of time, from dates as people type them. What could mean two things is refused. */
import { DateTime, Info, type DateTimeUnit, type Zone } from 'luxon';
import { Refusal } from './refusal.js';

export interface TypedPeriod {
  from?: string;
  to?: string;
  zone?: string;
}

/** Epoch milliseconds. `from` is included and `to` is not. */
export interface Period {
  from: number;
  to: number;
  zone: Zone;
}

const MAX_LENGTH = 100;
/** With every separator already turned into a space. */
const DAYS = [
  'yyyy M d',
  'd M yyyy',
  'M d yyyy',
  'd MMM yyyy',
  'd MMMM yyyy',
  'MMM d yyyy',
  'MMMM d yyyy',
  'yyyyMMdd',
];
const MONTHS = ['yyyy M', 'MMM yyyy', 'MMMM yyyy'];
const CLOCK = /[ T]+(\d{1,2}:\d\d(?::\d\d(?:\.\d{1,9})?)?) ?([AP]M)? ?(Z|UTC|[+-]\d\d(?::?\d\d)?)?$/;
const AGO = /^(\d{1,4}) ?(?:(H)(?:OURS?)?|D(?:AYS?)?)(?: AGO)?$/;

function refuse(name: string, why: string): never {
  throw new Refusal('invalid', 'invalid_request', `${name}: ${why}`);
}

const tidy = (text: string): string => text.normalize('NFKC').trim().replace(/\s+/g, ' ').toUpperCase();

/** An abbreviation is refused: IST is India's, Israel's and Ireland's. */
function zoneOf(name: string, typed: string): Zone {
  const offset = /^(?:UTC|GMT|Z)? ?(?:([+-](?:0?\d|1[0-4]))(?::?([0-5]\d))?)?$/.exec(tidy(typed));
  if (offset) return Info.normalizeZone(`UTC${offset[1] ?? '+0'}:${offset[2] ?? '00'}`);
  const region = tidy(typed).replaceAll(' ', '_');
  if (region.length <= MAX_LENGTH && region.includes('/') && Info.isValidIANAZone(region))
    return Info.normalizeZone(region);
  return refuse(name, 'must be a time zone’s full name, like Asia/Kolkata, or UTC, or an offset like +05:30');
}

/** The date in UTC, where every day has every hour. */
function dateOf(name: string, text: string, formats: string[]): DateTime | undefined {
  const words = text
    .replace(/(?<=\d)(ST|ND|RD|TH)\b/, '')
    .replace(/\bSEPT\b/, 'SEP')
    .replace(/[-/., ]+/g, ' ')
    .trim();
  const [first, second] = formats
    .map((format) => DateTime.fromFormat(words, format, { zone: 'utc', locale: 'en-US' }))
    .filter((date) => date.isValid);
  if (first && second && !first.equals(second))
    refuse(name, `could be ${first.toISODate()} or ${second.toISODate()}: write it as one of those`);
  return first;
}

function timeOf(name: string, text: string, clock: RegExpExecArray, zone: Zone): DateTime | undefined {
  const [, time = '', half, offset] = clock;
  const date = dateOf(name, text.slice(0, clock.index), DAYS);
  const [hours = 0, minute = 0, seconds = 0] = time.split(':').map(Number);
  if (!date || (half && (hours < 1 || hours > 12))) return undefined;
  const hour = half ? (hours % 12) + (half === 'PM' ? 12 : 0) : hours;
  const at = DateTime.fromObject(
    { year: date.year, month: date.month, day: date.day, hour, minute, second: Math.floor(seconds) },
    { zone: offset ? zoneOf(name, offset) : zone },
  );
  if (!at.isValid) return undefined;
  if (at.hour !== hour % 24 || at.minute !== minute || at.getPossibleOffsets().length > 1)
    refuse(
      name,
      'the clocks change then, so that time comes twice or not at all: add an offset, like +01:00',
    );
  return at.plus(Math.round((seconds % 1) * 1000));
}

/** A moment, or the start of the day or month that is named. */
function read(name: string, text: string, now: DateTime): [DateTime | undefined, DateTimeUnit?] {
  if (text === 'NOW') return [now];
  if (text === 'TODAY') return [now.startOf('day'), 'day'];
  if (text === 'YESTERDAY') return [now.minus({ days: 1 }).startOf('day'), 'day'];
  const ago = AGO.exec(text);
  if (ago) return [now.minus({ [ago[2] ? 'hours' : 'days']: Number(ago[1]) })];
  const clock = CLOCK.exec(text);
  if (clock) return [timeOf(name, text, clock, now.zone)];
  const day = dateOf(name, text, DAYS);
  const date = day ?? dateOf(name, text, MONTHS);
  return [date?.setZone(now.zone, { keepLocalTime: true }), day ? 'day' : 'month'];
}

function edge(name: 'from' | 'to', typed: string, now: DateTime): number {
  const [at, unit] = typed.length > MAX_LENGTH ? [] : read(name, tidy(typed), now);
  if (!at || at.year < 1970 || at.year > 9998)
    refuse(name, 'must be a date with a four-digit year, like 2027-01-31, 31 Jan 2027 or 2027-01-31 19:00');
  return name === 'to' && unit ? at.endOf(unit).toMillis() + 1 : at.toMillis();
}

/** A day or a month at either end is included whole. An end that is not given is open. */
export function parsePeriod(typed: TypedPeriod, nowMs: number): Period {
  const zone = zoneOf('zone', typed.zone ?? 'UTC');
  const now = DateTime.fromMillis(nowMs, { zone });
  const from = typed.from === undefined ? 0 : edge('from', typed.from, now);
  const to = typed.to === undefined ? Date.UTC(9999, 0) : edge('to', typed.to, now);
  if (from >= to) refuse('to', 'must be after from');
  return { from, to, zone };
}
