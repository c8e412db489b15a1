export interface JsonOption {
  json?: boolean;
}

/** Control characters in stored text could otherwise drive the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]|\p{Bidi_Control}/gu, '\uFFFD');
}

/** Prints a command's result: as JSON when asked, and otherwise in words. */
export function print({ json }: JsonOption, value: unknown, words: () => string): void {
  console.log(json ? JSON.stringify(value, null, 2) : printable(words()));
}
