import { isScalar, type YAMLError, type YAMLMap } from 'yaml';

/** How to write what YAML has read otherwise than it was meant. */

const IN_BRACES =
  'Inside { }, YAML splits a formula at a comma or a square bracket. Put the formula in "double quotes", or write each key on a line of its own with no braces';

const STARTS_WITH_BRACE = 'YAML reads text that starts with “{” as a map. Put all of it in "double quotes"';

export const NO_BREAK = 'has a no-break space where YAML needs a plain one, as text copied from a web page may';

const QUOTES_TAKEN =
  'YAML takes the \'single quotes\' at the start of a formula for its own. Put the whole formula in "double quotes", as in "\'fire\' == element"';

export const quotesTaken = (text: string): string =>
  `YAML has taken its 'single quotes' for its own. If it is text, put "double quotes" around them: "'${text.slice(0, 80)}'"`;

const count = (text: string, character: string): number => text.split(character).length - 1;

/** Whether YAML made a map of what was meant as text: one with no values, or one that starts on its own key's line. */
export function wasText({ flow, items, range }: YAMLMap, text: string): boolean {
  const start = range?.[0] ?? 0;
  return flow
    ? items.every(({ value }) => value === null)
    : text.slice(text.lastIndexOf('\n', start) + 1, start).includes(':');
}

/** For a map in braces that YAML accepts: `{hp: max(1, level)}` has the keys `hp` and `level)`. */
export function adviceOn({ flow, items, range }: YAMLMap, text: string): string | undefined {
  if (!flow || items.every(({ value }) => value !== null)) return undefined;
  const written = text.slice(range?.[0], range?.[1]);
  if (!written.includes(':')) return STARTS_WITH_BRACE;
  const split = items.some(
    ({ value }) => isScalar(value) && count(String(value.value), '(') > count(String(value.value), ')'),
  );
  return split
    ? IN_BRACES
    : 'Inside { }, YAML ends a value at a comma, and each key needs “: ” and a value. Put text that holds a comma in "double quotes"';
}

/** For text that is not YAML. `line` is the one that the error is on. */
export function syntaxAdvice({ code, message }: YAMLError, line: string): string {
  // A line can be as long as a book, and these patterns take time by the square of its length.
  const plain = line.slice(0, 600).replace(/"(?:[^"\\]|\\.)*"/g, '""');
  if (code === 'MULTIPLE_DOCS') return 'a book is one YAML document, and “---” starts a second';
  if (code === 'TAB_AS_INDENT') return 'YAML indents with spaces, not tabs';
  if (code === 'RESOURCE_EXHAUSTION') return 'is nested too deeply';
  if (/\{.*(?:[\w)\]]\[|\([^)]*,)/.test(plain) && /[:-] +\{[^{}]*: /.test(plain)) return IN_BRACES;
  if (/[:,] +'[^']*' *[^\s,}\]#]/.test(plain)) return QUOTES_TAKEN;
  if (/: +\{[^:{}]*\}/.test(plain)) return STARTS_WITH_BRACE;
  if (/: +\{.*\{/.test(plain)) return 'Inside { }, YAML reads another “{” as a map. Put the words in "double quotes"';
  if (code === 'BLOCK_AS_IMPLICIT_KEY' && /: .*: /.test(plain)) {
    return 'YAML reads a second “: ” on a line as another key. Put the text in "double quotes"';
  }
  return `is not YAML: ${message.split('\n')[0]?.slice(0, 200).toWellFormed()}`;
}
