import * as z from 'zod';
import type { CommandRule } from '../../rules/contract.ts';
import { rulebookField } from '../../rules/fields.ts';
import { Refusal } from '../../rules/refusal.ts';
import type { Fields } from '../../rules/table.ts';
import type { Book, Field } from './book/model.ts';
import type { Flaw } from './book/part.ts';
import { readBook } from './book/read.ts';
import { command } from './events.ts';
import { own, type Sheet, sheetFrom, spellValues, storedFields } from './frame.ts';
import { BOOK_LIMITS } from './limits.ts';
import { normalDice } from './schemas.ts';
import { checkSize } from './sheet.ts';
import type { Stored } from './values.ts';

/** What is wrong with a book, and where. */
export interface BookError {
  readonly field: string;
  readonly line?: number;
  readonly detail: string;
  readonly matches?: readonly string[];
}

export const errorOf = ({ path, detail }: Flaw): BookError => ({
  field: path.map((step) => String(step).slice(0, BOOK_LIMITS.text)).join('.') || 'rulebook',
  detail,
});

export function refuseBook(all: readonly BookError[]): never {
  const errors = all.slice(0, BOOK_LIMITS.errors);
  const each = errors.map(({ field, line, detail }) => `${line ? `line ${line}, ` : ''}${field}: ${detail}`);
  throw new Refusal('invalid', 'invalid-rulebook', each.join('; '), { errors });
}

/** Throws a `Refusal`. */
export function bookOf(stored: unknown): Book {
  const book = readBook(stored);
  return Array.isArray(book) ? refuseBook(book.map(errorOf)) : book;
}

/** The value as this field would hold it, if it fits the field's kind. */
export function fitted({ type, options }: Field, value: unknown): Stored | undefined {
  if (type === 'dice')
    return typeof value === 'string' || typeof value === 'number' ? normalDice(String(value)) : undefined;
  const fits = typeof value === { number: 'number', flag: 'boolean', text: 'string' }[type];
  return fits && options?.includes(value as string) !== false ? (value as Stored) : undefined;
}

const keptOf = (fields: readonly Field[], from: object): Fields =>
  Object.fromEntries(fields.map((field) => [field.name, fitted(field, own(from, field.name))]));

/** A sheet of any book, as this one has it. */
export const carriedOver = (book: Book, sheet: Sheet): Sheet =>
  sheetFrom(book, {
    ...keptOf(storedFields(book), sheet),
    spells: sheet.spells.map((spell) => ({
      id: spell.id,
      name: spell.name,
      ...spellValues(book, keptOf(book.spell, spell)),
    })),
  });

export const setRulebook: CommandRule = command({
  summary: 'Change the game’s rulebook. Sheets keep what the new one has a place for.',
  who: 'gm',
  since: 2,
  schema: z.strictObject({ rulebook: rulebookField }),
  check(table, { rulebook }) {
    const book = bookOf(rulebook);
    const casters = table.casters.map((caster) => ({ ...caster, sheet: carriedOver(book, caster.sheet) }));
    for (const { sheet, name } of casters) checkSize(sheet, name);
    return { rulebook: rulebook as Fields, casters };
  },
  run(move, { rulebook, casters }) {
    move.tell({ type: 'rulebook-set', rulebook });
    for (const { id, sheet } of casters) move.replace(id, sheet);
  },
});
