/** A misspelt name leaves its setting at the default, which may be a feature turned off with nothing to show for it. */
import { distance } from 'fastest-levenshtein';

/** Other programs use names much like these, and a Pakka that lacks one of them shows it soon enough. */
const COMMON = /KEY|SECRET|PORT$|^HOST$|^LOG_LEVEL$|^DATABASE_URL$/;
/** Below this many letters, two slips reach other programs' names: CONFIG_URL from CONFIRM_URL. */
const LONG_NAME = 13;

const lettersOf = (name: string): string => name.toUpperCase().replace(/^PAKKA_|[^A-Z\d]/g, '');
const sorted = (letters: string): string => letters.split('').sort().join('');

function resembles(given: string, known: string): boolean {
  const [a, b] = [lettersOf(given), lettersOf(known)];
  const slips = distance(a, b);
  return slips <= 1 || (slips === 2 && (b.length >= LONG_NAME || sorted(a) === sorted(b)));
}

/** @param failing Whether the settings are refused anyway, so that a doubtful hint costs nothing. */
export function misspellings(
  environment: Record<string, string>,
  names: readonly string[],
  failing: boolean,
): string[] {
  const unset = names.filter((name) => !(name in environment) && (failing || !COMMON.test(name)));
  return Object.keys(environment).flatMap((given) => {
    const meant = names.includes(given) ? undefined : unset.find((name) => resembles(given, name));
    return meant ? `${given} is not a setting: rename it to ${meant}, or unset it` : [];
  });
}
