/** Prints Markdown tables. */
export const shown = (value?: number | null) =>
  value?.toLocaleString('en', { maximumSignificantDigits: 3 }) ?? '';
export const times = (a?: number, b?: number) => `${(a! / b!).toFixed(2)}×`;
export const percent = (a?: number, b?: number) => `${Math.round((100 * a!) / b!)}%`;
export const row = (...cells: string[]) => console.log(`| ${cells.join(' | ')} |`);

export function heading(...cells: string[]) {
  console.log();
  row(...cells);
  row(...cells.map(() => '---'));
}
