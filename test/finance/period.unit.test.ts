import { expect, test } from 'vitest';
import { parsePeriod } from '../../src/contracts/period.js';

const NOW = Date.parse('2027-03-10T20:00:00Z');
const iso = (ms: number) => new Date(ms).toISOString().replace(':00.000Z', '');
function span(typed: string, zone?: string) {
  const { from, to } = parsePeriod({ from: typed, to: typed, zone }, NOW);
  return [iso(from), iso(to)];
}
const start = (from: string, zone?: string) => iso(parsePeriod({ from, zone }, NOW).from);

test.each([
  ...['2027-01-31', ' 2027/1/31\r\n', '\uFEFF2027-01-31', '20270131', '31/01/2027', '1/31/2027', '31.1.2027'],
  ...['31 jan 2027', '31-JAN-2027', '31st January 2027', 'Jan 31, 2027'],
])('%j is the whole of that day', (typed) => {
  expect(span(typed, 'asia/kolkata')).toEqual(['2027-01-30T18:30', '2027-01-31T18:30']);
});

test('months, words and a day on which the clocks change', () => {
  expect(span('2027-02')).toEqual(['2027-02-01T00:00', '2027-03-01T00:00']);
  expect(span('Sept 2026')).toEqual(['2026-09-01T00:00', '2026-10-01T00:00']);
  expect(span('Yesterday', '+05:30')).toEqual(['2027-03-09T18:30', '2027-03-10T18:30']);
  expect(span('2027-03-14', 'America/New York')).toEqual(['2027-03-14T05:00', '2027-03-15T04:00']);
  expect(span('04/04/2027')).toEqual(['2027-04-04T00:00', '2027-04-05T00:00']);
});

test.each([
  ['2027-01-31 19:00', 'UTC-3:30', '2027-01-31T22:30'],
  ['31 Jan 2027, 7:00 pm', 'GMT', '2027-01-31T19:00'],
  ['2027-01-31 12:15 AM', 'utc', '2027-01-31T00:15'],
  ['2027-01-31t19:00:00.000z', 'Asia/Tokyo', '2027-01-31T19:00'],
  ['2027-01-31T19:00:00+0530', undefined, '2027-01-31T13:30'],
  ['2027-11-07 01:30-05:00', 'America/New_York', '2027-11-07T06:30'],
  ['3 days ago', undefined, '2027-03-07T20:00'],
  ['6h', undefined, '2027-03-10T14:00'],
])('%j in %s', (typed, zone, expected) => expect(start(typed, zone)).toBe(expected));

test.each([
  [{ from: '03/04/2027' }, 'from: could be 2027-04-03 or 2027-03-04'],
  [{ to: '31/01/27' }, 'to: must be a date with a four-digit year'],
  [{ from: '2027-02-30' }, 'must be a date'],
  [{ from: '2027-02-01 25:00' }, 'must be a date'],
  [{ from: '' }, 'must be a date'],
  [{ from: '2027-11-07 01:30', zone: 'America/New_York' }, 'the clocks change'],
  [{ from: '2027-03-14 02:30', zone: 'America/New_York' }, 'the clocks change'],
  [{ zone: 'IST' }, 'zone: must be a time zone’s full name'],
  [{ zone: 'Asia/Atlantis' }, 'zone: must be'],
  [{ from: '2027-02-02', to: '2027-02-01' }, 'to: must be after from'],
])('%j is refused', (typed, message) => expect(() => parsePeriod(typed, NOW)).toThrow(message));
