/** Text that Postgres can hold: NUL and unpaired surrogates become U+FFFD. */
export function storable(text: string): string {
  return text.replace(/[\0\p{Surrogate}]/gu, '\uFFFD');
}

/** The message of whatever was thrown. A failure to connect to any of a host's addresses has only a code. */
export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.message || ('code' in error ? String(error.code) : error.name);
}

/** One of a fixed set of words, as people type it: `Not ours` is `not_ours`. */
export function asWord(typed: string): string {
  return typed.trim().toLowerCase().replace(/[ -]/g, '_');
}

/** An id or a name for Temporal's Web UI, which reads Markdown. One that it could take for markup is put in a code span. */
export function asPlainText(text: string): string {
  return /^[\p{L}\p{N} ()]+([_-][\p{L}\p{N} ()]+)*$/u.test(text)
    ? text
    : `\`${text.replace(/[`\p{Cc}]/gu, ' ')}\``;
}
