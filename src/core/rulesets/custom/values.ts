import { LIMITS } from '../../rules/limits.ts';
import type { SceneKind } from '../../rules/table.ts';
import { type PlainDice, plainText } from './plain-dice.ts';

/** What formulas work with. */

export type Type = 'number' | 'flag' | 'text' | 'dice';
export type Value = number | boolean | string | PlainDice;

/** A value as a sheet or an event holds it. */
export type Stored = number | boolean | string;

/** Every value that a formula can name. A name is given its slot when the book is read, and is never looked up. */
export type Frame = Value[];

export type Formula<V extends Value = Value> = (frame: Frame) => V;

/** The slots that every book has. Those of the spell's fields, the sheet's and an action's names follow them. */
export const SLOT = {
  n: 0,
  round: 1,
  scene: 2,
  targets: 3,
  spellName: 4,
  defence: 5,
  free: 5 + LIMITS.targets,
} as const;

export const SCENES: readonly SceneKind[] = ['downtime', 'adventure', 'encounter'];

/** What a skipped outcome holds. */
export const NONE = 'none';

export const MOST: number = LIMITS.number;

/** Never gives -0. */
export const within = (value: number, min: number, max: number): number => Math.max(min, Math.min(value, max)) | 0;

export const cut = (value: number): number => within(value, -MOST, MOST);

export const stored = (value: Value): Stored => (typeof value === 'object' ? plainText(value) : value);

export const inWords = (value: Value): string =>
  typeof value === 'boolean' ? (value ? 'yes' : 'no') : String(stored(value));

export const lengthOf = (text: string): number => [...text].length;

export const cutText = (text: string, most: number): string =>
  text.length <= most ? text : [...text.slice(0, 2 * most)].slice(0, most).join('');
