import type { Book, Field } from './book/model.ts';
import { type PlainDice, readPlainDice } from './plain-dice.ts';
import { type Frame, MOST, SLOT, type Stored, stored, type Value, within } from './values.ts';

/** Between sheets as they are stored and the frames that formulas read. */

export type Values = Readonly<Record<string, Stored>>;
export type Spell = Values & { readonly id: string; readonly name: string };
export type Sheet = Readonly<Record<string, unknown>> & { readonly spells: readonly Spell[] };

/** A book may call a field `constructor`, which every object seems to have. */
export const own = (from: object, name: string): unknown =>
  Object.hasOwn(from, name) ? (from as Record<string, unknown>)[name] : undefined;

export const blankFrame = (slots: number): Frame => new Array<Value>(slots).fill(0);

const unstored = ({ type }: Field, held: unknown): Value =>
  type === 'dice' ? (readPlainDice(held as string) as PlainDice) : (held as Value);

/** What a field's formula gives, at its position. */
export function worked(field: Field, frame: Frame, formula = field.formula): Value {
  frame[SLOT.n] = field.row?.position ?? 0;
  return formula?.(frame) ?? 0;
}

export const maximumOf = (field: Field, frame: Frame): number =>
  field.kind === 'counter' ? Math.max(0, worked(field, frame) as number) : field.max;

/** Puts fields in a frame, in order and each within its bounds. Those that are not given get their defaults. */
export function fill(fields: readonly Field[], given: object, frame: Frame): Frame {
  for (const field of fields) {
    const held = field.kind === 'formula' ? undefined : own(given, field.name);
    const usual = (): Value =>
      field.kind === 'counter' ? (field.start ? worked(field, frame, field.start) : MOST) : worked(field, frame);
    const value = held === undefined ? usual() : unstored(field, held);
    frame[field.slot] = typeof value === 'number' ? within(value, field.min, maximumOf(field, frame)) : value;
  }
  return frame;
}

export const sheetFrame = (book: Book, sheet: object, slots: number = book.slots): Frame =>
  fill(book.sheet, sheet, blankFrame(slots));

export const valuesIn = (fields: readonly Field[], frame: Frame): Values =>
  Object.fromEntries(fields.map(({ name, slot }) => [name, stored(frame[slot] as Value)]));

export const storedFields = ({ sheet }: Book): Field[] => sheet.filter(({ kind }) => kind !== 'formula');

/** A whole sheet, with these values where they are given, and within its bounds. */
export const sheetFrom = (book: Book, given: Partial<Sheet>): Sheet => ({
  ...valuesIn(storedFields(book), sheetFrame(book, given)),
  spells: given.spells ?? [],
});

/** The same for the fields of a spell. */
export const spellValues = (book: Book, given: object): Values =>
  valuesIn(book.spell, fill(book.spell, given, blankFrame(book.slots)));
