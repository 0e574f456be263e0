import { capitalised } from '../roll/facts.ts';

/** Schemas are worded for the API. These put them in a form's words. */

const LABELS: Readonly<Record<string, string>> = {
  ref: 'Link to the forum post',
  as: 'Acting for',
  url: 'URL',
  set: 'Sheet',
  _by: 'Order them by',
  gmName: 'Your name at the table',
};

const spaced = (word: string): string => word.replace(/(?<=[a-z])(?=[A-Z])|-/g, ' ').toLowerCase();

/** `spiritMax` is "Spirit max", and `four-hours` is "Four hours". */
export function labelOf(word: string): string {
  if (Object.hasOwn(LABELS, word)) return LABELS[word] as string;
  return capitalised(spaced(word).replace(/\b(hp|gm)\b/g, (short) => short.toUpperCase()));
}

/** A field's description, without the talk of JSON. */
export const hintOf = (description: string | undefined): string | undefined =>
  description
    ?.replace(/\bnull\b/g, 'none')
    .replace(/\bNull\b/g, 'None')
    .replace(/\{(\w+), (\w+)\}/g, 'a $1 and $2')
    .replace(/\b[a-z]+(?:[A-Z][a-z]+)+\b/g, (name) => `“${labelOf(name)}”`);

/** A house rule's value. */
export function valueText(value: unknown): string {
  if (Array.isArray(value)) return value.map(valueText).join(', ') || 'none';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  return String(value ?? 'none');
}
