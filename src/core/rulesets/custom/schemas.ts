import * as z from 'zod';
import { amount, CONTROLS, line, newName, reference } from '../../rules/fields.ts';
import type { Action, Book, Field } from './book/model.ts';
import { spellValues } from './frame.ts';
import { BOOK_LIMITS } from './limits.ts';
import { plainText, readPlainDice } from './plain-dice.ts';
import { lengthOf } from './values.ts';

/** A book's fields as schemas, by which they are validated, tidied and offered in forms. */

const text = z
  .string()
  .refine((value) => lengthOf(value) <= BOOK_LIMITS.text, `must be at most ${BOOK_LIMITS.text} characters`)
  .refine((value) => !CONTROLS.test(value), 'must not hold control characters')
  .meta({ maxLength: BOOK_LIMITS.text, 'x-text': 'line', 'x-may-be-empty': true });

/** The normal spelling of plain dice, if that is what the text is. */
export function normalDice(typed: string): string | undefined {
  const dice = typed.length <= BOOK_LIMITS.formula ? readPlainDice(typed) : undefined;
  const normal = dice && plainText(dice);
  return normal && normal.length <= BOOK_LIMITS.text ? normal : undefined;
}

const plainDice = z
  .string()
  .refine((value) => normalDice(value) === value, 'must be plain dice, such as 2d6+1 or 2d20kh1, or 0 for none')
  .meta({ maxLength: BOOK_LIMITS.text, 'x-text': 'line', 'x-plain-dice': true });

/** What any field of any book holds. */
export const anyValue: z.ZodType = z.union([z.int(), z.boolean(), z.string()]);

function schemaOf({ type, min, max, options, label }: Field): z.ZodType {
  const schemas = {
    number: amount(min, max),
    flag: z.boolean(),
    text: options ? z.enum(options) : text,
    dice: plainDice,
  };
  return schemas[type].meta({ title: label });
}

export const shapeOf = (
  fields: readonly Field[],
  wrapped: (schema: z.ZodType, field: Field) => z.ZodType = (schema) => schema,
): Record<string, z.ZodType> =>
  Object.fromEntries(fields.map((field) => [field.name, wrapped(schemaOf(field), field)]));

/** A spell's defaults are filled in as it is validated, so an entry holds every field. */
export function spellSchema(book: Book, anyBook: boolean, id: z.ZodRawShape = {}): z.ZodType {
  const usual = spellValues(book, {});
  const shape = {
    ...id,
    name: newName('spell'),
    ...shapeOf(book.spell, (schema, { name }) => schema.default(usual[name])),
  };
  if (!anyBook) return z.strictObject(shape);
  return z.union([z.object(shape).catchall(anyValue), line().describe('In a request: a spell of the book’s library.')]);
}

/** An action's `with`. */
export const inputsSchema = ({ spell, inputs }: Action): z.ZodObject =>
  z
    .strictObject({
      ...(spell && { spell: reference('spell') }),
      ...shapeOf(inputs, (schema, { formula }) => (formula ? schema.optional() : schema)),
    })
    .meta({ 'x-inputs': true });
