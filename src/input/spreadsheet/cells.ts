import type { JsonSchema } from '../../core/game/json-schema.ts';
import { nameKey } from '../names.ts';
import { wholeNumber } from '../numbers.ts';
import { wordAmong } from '../tidy.ts';
import { keyOf } from './columns.ts';

/** A cell as the value of a field. What is not plain is passed on as text, for validation to name. */

// A spreadsheet saves a tick box in the language of its user.
const YES = new Set('yes y true 1 x ✓ ✔ ☑ ✅ • ● wahr vrai verdadero verdadeiro vero waar ja oui sí si sim'.split(' '));
const NO = new Set('no n false 0 ✗ ✘ ☐ ❌ ○ falsch faux falso onwaar nein nee non não none'.split(' '));

/** What is put in a cell to show that it was not forgotten. */
const NOTHING = /^(?:[-\u2010-\u2015]+|n\/a)$/i;

function flagIn(text: string, field: string): boolean | undefined {
  const key = nameKey(text);
  if (NO.has(key)) return false;
  // A column of rituals is often marked "R", or "Ritual".
  return YES.has(key) || (keyOf(text) !== '' && keyOf(field).startsWith(keyOf(text))) || undefined;
}

/** "3", "3.0", "3rd", "3rd-level", "Level 3" and "Cantrip". Not "1.000", which may be one or a thousand. */
function numberIn(text: string, field: string, { minimum = 0, 'x-names': names = [] }: JsonSchema): number | undefined {
  const named = wordAmong(names, text);
  if (named) return minimum + names.indexOf(named);
  if (field === 'level' && /^cantrips?$/i.test(text)) return 0;
  const words = text.split(/(?<=\p{L})[\s-]+|(?<=\d)\s+(?=\p{L})/u).filter((word) => keyOf(word) !== keyOf(field));
  return wholeNumber(words.join(' ').replace(/(?<=\d)(?:st|nd|rd|th|[.,]00?)$/i, ''));
}

/** "DEX" and "Dex save" are Dexterity, unless another option starts so too. */
function optionIn(text: string, field: string, options: readonly string[]): string | undefined {
  const start = keyOf(text).replace(keyOf(field), '');
  const begun = start.length < 3 ? [] : options.filter((option) => keyOf(option).startsWith(start));
  return wordAmong(options, text) ?? (begun.length === 1 ? begun[0] : undefined);
}

/** Undefined for a cell that says nothing. */
export function valueIn(text: string, field: string, schema: JsonSchema): unknown {
  const options = schema.enum?.map(String);
  if (text === '' || (NOTHING.test(text) && !options?.includes(text))) return undefined;
  if (schema.type === 'boolean') return flagIn(text, field) ?? text;
  if (schema.type === 'integer') return numberIn(text, field, schema) ?? text;
  return (options && optionIn(text, field, options)) ?? text;
}
