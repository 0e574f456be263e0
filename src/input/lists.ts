import type { Named } from '../core/rules/contract.ts';
import { LIMITS } from '../core/rules/limits.ts';
import { invalid } from '../core/rules/refusal.ts';
import { nameKey } from './names.ts';
import { wholeNumber } from './numbers.ts';

/**
 * Several names in one box. Commas, semicolons and line breaks part them, except inside a name that the game knows or
 * one in quotation marks. A name may have a number after it: `Hound: 2` or `Hound = 2`.
 */
export interface Listed {
  readonly name: string;
  readonly number?: number;
}

/** Well past the most that any list takes, and small enough that trying every run of pieces is quick. */
const MAX_PIECES = 400;

const SEPARATOR = /[,;\r\n，；、]/;
const PIECES = /(?<=[,;\r\n，；、])/;
const QUOTED = /^["“„«](.+)["”“»]$/s;
const NUMBERED = /^(.*\S)\s*[:=：]\s*([+\p{Pd}−]?\p{Nd}{1,15})$/su;

interface Reading {
  /** Undefined for an empty piece. */
  readonly item: Listed | undefined;
  /** The first piece after it. */
  readonly to: number;
}

function itemOf(text: string, isKnown: (name: string) => boolean, numbered: boolean): Listed & { quoted: boolean } {
  const [, before, digits] = (numbered && !isKnown(text) && NUMBERED.exec(text)) || [];
  const name = before ?? text;
  const inside = isKnown(name) ? undefined : QUOTED.exec(name)?.[1];
  return {
    name: inside?.trim() ?? name,
    number: digits ? wholeNumber(digits) : undefined,
    quoted: inside !== undefined,
  };
}

/** Refuses a text that reads both as one known name and as several. */
export function readList(field: string, text: string, known: readonly Named[], numbered: boolean = false): Listed[] {
  const pieces = text.split(PIECES);
  if (pieces.length > MAX_PIECES) invalid(field, 'holds too many names');
  const keys = new Set(known.map(({ name }) => nameKey(name)));
  const isKnown = (name: string): boolean => keys.has(nameKey(name));
  const reach = Math.max(1, ...known.map(({ name }) => name.split(SEPARATOR).length));
  const run = (from: number, to: number): string => {
    const whole = pieces.slice(from, to).join('').trim();
    return SEPARATOR.test(whole.slice(-1)) ? whole.slice(0, -1).trim() : whole;
  };

  const readAt = (from: number): Reading => {
    for (let to = Math.min(pieces.length, from + reach); to > from + 1; to--) {
      const name = run(from, to);
      // Matching ignores white space, but no name runs over a line break.
      if (!SEPARATOR.test(name) || /[\r\n]/.test(name)) continue;
      const inside = QUOTED.exec(name)?.[1];
      if (inside && isKnown(inside) && !isKnown(name)) return { item: { name: inside.trim() }, to };
      if (!isKnown(name)) continue;
      if (name.split(SEPARATOR).every(isKnown)) {
        invalid(field, `“${name}” is one name, and also several. Put quotation marks around each that you mean`);
      }
      return { item: { name }, to };
    }
    const first = run(from, from + 1);
    const opens = /^["“„«]/.test(first) && !isKnown(first);
    for (let to = from + 1; opens && to <= Math.min(pieces.length, from + LIMITS.name); to++) {
      const { quoted, ...item } = itemOf(run(from, to), isKnown, numbered);
      if (quoted) return { item, to };
      // "Lucky" Pete: the marks belong to the name.
      if (/.["”“»]/s.test(run(from, to))) break;
    }
    const { name, number } = itemOf(first, isKnown, numbered);
    return { item: name === '' ? undefined : { name, number }, to: from + 1 };
  };

  const items: Listed[] = [];
  for (let from = 0; from < pieces.length; ) {
    const { item, to } = readAt(from);
    if (item) items.push(item);
    from = to;
  }
  return items;
}

/** A name as it goes into a list, so that it reads back as itself. */
export const listable = (name: string): string => (SEPARATOR.test(name) ? `"${name}"` : name);

/** A list that is being typed: what is finished, up to its last separator, and the name that has been begun. */
export function lastOfList(text: string): { readonly done: string; readonly begun: string } {
  const pieces = text.split(PIECES);
  const begun = SEPARATOR.test(text.slice(-1)) ? '' : (pieces.pop() ?? '');
  return { done: pieces.join('').trim(), begun: begun.trim() };
}
