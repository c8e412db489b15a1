import { COMMANDS, type Command } from './commands.js';

type Control<C> =
  C extends Command<infer Input, infer Output>
    ? (...input: Partial<Input> extends Input ? [input?: Input] : [input: Input]) => Promise<Output>
    : never;

export type SandboxControls = { [Name in keyof typeof COMMANDS]: Control<(typeof COMMANDS)[Name]> };

/** A client for the controls of the sandbox at `url`. A control that is refused throws, with the reason. */
export function sandboxControls(url: string): SandboxControls {
  const control =
    (name: string) =>
    async (input: unknown = {}): Promise<unknown> => {
      const response = await fetch(new URL(`/sandbox/${name}`, url), {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify(input),
      });
      const text = await response.text();
      if (!response.ok) throw new Error(`The sandbox refused ${name} with ${response.status}: ${text}`);
      return text === '' ? undefined : JSON.parse(text);
    };
  return Object.fromEntries(Object.keys(COMMANDS).map((name) => [name, control(name)])) as SandboxControls;
}
