import { BOOK_LIMITS } from '../limits.ts';
import { SLOT, type Type, type Value } from '../values.ts';
import type { Count, Field } from './model.ts';
import { fail, giveUp, type Part, trying } from './part.ts';

/** The names that a book has defined so far. */

export interface Table {
  readonly is: 'table';
  readonly type: Type;
  /** What finds a part at each level. */
  readonly levels: readonly ('number' | 'text')[];
  cell(keys: readonly Value[]): Value;
}

export interface Slotted {
  readonly is: 'value';
  readonly type: Type;
  readonly slot: number;
  /** Of a choice, an outcome or `scene`. */
  readonly options?: readonly string[];
  /** If it is a field of the sheet or of a spell. */
  readonly field?: Field;
  readonly step?: true;
  /** Of a roll whose faces can be counted here. */
  readonly counts?: Count[];
}

export interface Row {
  readonly is: 'row';
  /** Of its first position. The others follow. */
  readonly slot: number;
  readonly size: number;
  /** If it is the sheet's. */
  readonly fields?: readonly Field[];
}

/** A name that is taken but cannot be read. With no `why`, its definition has a flaw, which has been noted. */
interface Barred {
  readonly is: 'barred';
  readonly why?: string;
}

export type Meaning = Table | Slotted | Row | Barred;

export interface Scope {
  /** A spell's field is under `spell.level`. */
  readonly names: Map<string, Meaning>;
  /** The next slot that is free. */
  slots: number;
  /** Those that a formula has named. */
  readonly used: Set<string>;
}

const RESERVED = (
  'if then else and or not in true false otherwise ask full n round scene spell spells targets defence ' +
  'min max count repeat most'
).split(' ');

export const NAME = /^[a-z][A-Za-z0-9]*$/;

const ELSEWHERE: Readonly<Record<string, string>> = {
  n: 'has a value only in a row’s formulas and inside an each',
  round: 'can be read only in actions and in when',
  scene: 'can be read only in actions and in when',
  targets: 'can be read only in actions',
  defence: 'can be read only in actions',
  ask: 'stands only by itself, as the number of an action’s input',
  otherwise: 'stands only by itself, as the last of an outcome’s cases',
  spell: 'needs a field, as in spell.name',
  spells: 'can be changed by add and set, but not read',
};

export const emptyScope = (): Scope => ({
  names: new Map(Object.entries(ELSEWHERE).map(([name, why]) => [name, { is: 'barred', why }])),
  slots: SLOT.free,
  used: new Set(),
});

/** A scope that starts as another stands, with some more names. What is defined in it stays its own. */
export const widened = ({ names, slots }: Scope, more: Iterable<readonly [string, Meaning]> = []): Scope => ({
  names: new Map([...names, ...more]),
  slots,
  used: new Set(),
});

/** Reads with `n` defined. */
export function withPosition<T>(scope: Scope, read: () => T): T {
  const outside = scope.names.get('n') as Meaning;
  scope.names.set('n', { is: 'value', type: 'number', slot: SLOT.n });
  try {
    return read();
  } finally {
    scope.names.set('n', outside);
  }
}

export function checkName(part: Part, name: string): void {
  if (!NAME.test(name))
    fail(part, `“${name}” must start with a small letter, and have only letters and digits, as in hitDice`);
  if (name.length > BOOK_LIMITS.name) fail(part, `a name has at most ${BOOK_LIMITS.name} characters`);
}

export function checkFree({ names }: Scope, part: Part, name: string): void {
  if (RESERVED.includes(name)) fail(part, `“${name}” is a reserved word. Choose another name`);
  if (names.has(name)) fail(part, `“${name}” is already the name of a table, a field, an input, a let or a step`);
}

/** Gives a new name the meaning that `read` finds. If that is given up, uses of the name are not further flaws. */
export function define<M extends Meaning>(scope: Scope, part: Part, name: string, read: () => M): M {
  checkName(part, name);
  checkFree(scope, part, name);
  const meaning = trying(read);
  scope.names.set(name, meaning ?? { is: 'barred' });
  return meaning ?? giveUp();
}

export function meaningOf({ names, used }: Scope, part: Part, name: string): Exclude<Meaning, Barred> {
  used.add(name);
  const meaning = names.get(name);
  if (meaning?.is === 'barred') return meaning.why ? fail(part, `“${name}” ${meaning.why}`) : giveUp();
  if (meaning) return meaning;
  if (name.startsWith('spell.') && !names.has('spell.name')) {
    fail(part, `“${name}” can be used only in an action that has spell: true`);
  }
  const among = [...names].flatMap(([known, { is }]) => (is === 'barred' ? [] : known));
  return fail(part, `“${name}” is not defined before this point`, { name, among });
}
