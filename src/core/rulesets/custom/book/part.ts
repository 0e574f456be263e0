import { CONTROLS } from '../../../rules/fields.ts';
import { BOOK_LIMITS } from '../limits.ts';
import { lengthOf, MOST } from '../values.ts';

/** The parts of a book's stored form, each read as what it must be. What is wrong is noted, and reading goes on. */

export type Path = readonly (string | number)[];

export interface Flaw {
  /** An item of an ordered map goes by its key. */
  readonly path: Path;
  readonly detail: string;
  /** A name that means nothing there, with those that would. */
  readonly unknown?: { readonly name: string; readonly among: readonly string[] };
  /** It is in what was read as a formula. */
  readonly inFormula?: true;
}

export interface Part {
  readonly value: unknown;
  readonly path: Path;
  /** Those of the whole book. */
  readonly flaws: Flaw[];
  readonly inFormula?: true;
}

/** Thrown to give up a part whose flaw has been noted. */
const GIVEN_UP = new Error('A part of the book was given up.');

export function giveUp(): never {
  throw GIVEN_UP;
}

export function note({ path, flaws, inFormula }: Part, detail: string, unknown?: Flaw['unknown']): void {
  flaws.push({ path, detail, unknown, inFormula });
}

export function fail(part: Part, detail: string, unknown?: Flaw['unknown']): never {
  note(part, detail, unknown);
  return giveUp();
}

/** Undefined if the part was given up. */
export function trying<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error === GIVEN_UP) return undefined;
    throw error;
  }
}

/** Reads a part if it is there. Undefined also if it was given up. */
export const optional = <T>(part: Part | undefined, read: (part: Part) => T): T | undefined =>
  part && trying(() => read(part));

/** Reads each, and leaves out those that were given up. */
export const every = <P, T>(parts: readonly P[] | undefined, read: (part: P, index: number) => T): T[] =>
  (parts ?? []).map((part, index) => trying(() => read(part, index))).filter((one) => one !== undefined);

export const inside = (part: Part, key: string | number, value?: unknown): Part => ({
  value,
  path: [...part.path, key],
  flaws: part.flaws,
});

export const isMap = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const either = (words: readonly string[]): string => words.join(', ').replace(/, (?=[^,]*$)/, ' or ');

export function wrongKind(part: Part, wanted: string): never {
  return fail(part, part.value === null ? `is empty, and must be ${wanted}` : `must be ${wanted}`);
}

/** The keys of a map that are among those known. Any other is a flaw. */
export function keysOf<K extends string>(part: Part, known: readonly K[]): Partial<Record<K, Part>> {
  if (!isMap(part.value)) return wrongKind(part, `a map, with keys out of ${either(known)}`);
  const found: Partial<Record<K, Part>> = {};
  for (const [key, value] of Object.entries(part.value)) {
    const inner = inside(part, key, value);
    if (known.includes(key as K)) found[key as K] = inner;
    else note(inner, `is not a key here. Use ${either(known)}`, { name: key, among: known });
  }
  return found;
}

export const required = (part: Part, key: string, inner: Part | undefined): Part =>
  inner ?? fail(inside(part, key), 'is required');

/** Which of these keys a map has. It must have exactly one. */
export function kindOf<K extends string>(part: Part, kinds: readonly K[], others: readonly string[]): K {
  const { value } = part;
  if (!isMap(value)) return wrongKind(part, `a map with one of ${either(kinds)}`);
  const [kind, second] = kinds.filter((key) => Object.hasOwn(value, key));
  if (second) fail(part, `has both ${kind} and ${second}, and takes only one of them`);
  if (kind) return kind;
  const known = [...kinds, ...others];
  if (Object.keys(value).every((key) => known.includes(key))) fail(part, `needs one of ${either(kinds)}`);
  keysOf(part, known);
  return giveUp();
}

export function listOf(part: Part, what: string): Part[] {
  if (!Array.isArray(part.value)) return wrongKind(part, `a list of ${what}`);
  return part.value.map((value, index) => inside(part, index, value));
}

/** A map whose order matters, which is stored as a list of maps of one key each. */
export function orderedOf(part: Part): [key: string, Part][] {
  if (!Array.isArray(part.value)) return wrongKind(part, 'a map, or a list of maps with one key each');
  const seen = new Set<string>();
  return every(listOf(part, 'maps'), (item): [string, Part] => {
    const [first, second] = isMap(item.value) ? Object.entries(item.value) : [];
    if (!first || second) return wrongKind(item, 'a map with exactly one key');
    const inner = inside(part, ...first);
    if (seen.has(first[0])) fail(inner, 'is given twice');
    seen.add(first[0]);
    return [first[0], inner];
  });
}

export function integerOf(part: Part, min: number = -MOST, max: number = MOST): number {
  const { value } = part;
  if (typeof value !== 'number' || !Number.isInteger(value)) return wrongKind(part, 'a whole number');
  return value < min || value > max ? fail(part, `must be from ${min} to ${max}`) : value | 0;
}

export const switchOf = (part: Part): boolean =>
  typeof part.value === 'boolean' ? part.value : wrongKind(part, 'true or false');

const HALF_A_CHARACTER = /[\ud800-\udfff]/u;

/** Text on one line, which may be empty. */
export function checkText(part: Part, text: string, most: number = BOOK_LIMITS.text): string {
  if (lengthOf(text) > most) fail(part, `must be at most ${most} characters`);
  if (/[\r\n]/.test(text)) fail(part, 'must be one line');
  if (CONTROLS.test(text)) fail(part, 'must not hold tabs or other control characters');
  if (HALF_A_CHARACTER.test(text)) fail(part, 'holds half of a Unicode character');
  return text;
}

/** The line break that ends one of YAML's blocks is no part of the text. */
export function textOf(part: Part, most?: number): string {
  const { value } = part;
  if (typeof value === 'string') return checkText(part, value.replace(/\n$/, ''), most);
  return wrongKind(part, typeof value === 'object' ? 'text' : `text. Put it in quotes: "${value}"`);
}

export function lineOf(part: Part, most?: number): string {
  const text = textOf(part, most);
  return /[^ ]/.test(text) ? text : fail(part, 'must not be empty');
}

export const isInteger = (key: string): boolean => /^[-+]?\d+$/.test(key);

/** A key that is the book's own text: a table's, or a case. */
export function checkKey(part: Part, key: string): string {
  return key === '__proto__' ? fail(part, 'cannot be a key') : checkText(part, key);
}
