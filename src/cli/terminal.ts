import { styleText } from 'node:util';
import { oneLine } from '../narrate/markup.ts';

export interface Output {
  /** Standard output is then one JSON document, and nothing else. */
  readonly json?: boolean;
}

/** A line, perhaps with a style for the whole of it. */
export type Line = string | { readonly text: string; readonly style: Parameters<typeof styleText>[0] };

export const heading = (text: string): Line => ({ text, style: 'bold' });
export const aside = (text: string): Line => ({ text, style: 'dim' });

function shown(line: Line): string {
  if (typeof line === 'string') return oneLine(line);
  return styleText(line.style, oneLine(line.text), { stream: process.stdout });
}

/** The one way for words to reach standard output. Nothing in them can act on a terminal, or start another line. */
export function print(...lines: readonly Line[]): void {
  if (process.stdout.writable) process.stdout.write(lines.map((line) => `${shown(line)}\n`).join(''));
}

export function warn(...lines: readonly string[]): void {
  process.stderr.write(lines.map((line) => `${oneLine(line)}\n`).join(''));
}

/** The same JSON, with escapes for the characters that JSON lets through and a terminal acts on. */
export const inertJson = (json: string): string =>
  json.replace(
    /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

export function printJson(value: unknown): void {
  process.stdout.write(`${inertJson(JSON.stringify(value, null, 2))}\n`);
}
