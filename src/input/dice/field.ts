import type { JsonSchema } from '../../core/game/json-schema.ts';
import type { Fields } from '../../core/rules/table.ts';
import { readDice } from './read.ts';

const isEmpty = (value: unknown): boolean =>
  value === undefined || value === null || (typeof value === 'string' && !value.trim());

/** A comment too long for a label is cut there, and is kept whole as the note if there is none. */
function asLabel(comment: string, most: number, body: Fields): Fields {
  const characters = [...comment];
  if (characters.length <= most) return { label: comment };
  return { label: `${characters.slice(0, most - 1).join('')}…`, ...(isEmpty(body.note) && { note: comment }) };
}

/** A command with its dice in their normal spelling, and their comment as its label if it takes one and has none. */
export function withNormalDice({ properties = {} }: JsonSchema, body: Fields): Fields {
  const typed = body.dice;
  if (!properties.dice?.['x-dice'] || typeof typed !== 'string' || isEmpty(typed)) return body;
  const { expression, comment } = readDice(typed);
  const most = properties.label?.maxLength;
  return {
    ...body,
    dice: expression.text,
    ...(comment && most && isEmpty(body.label) && asLabel(comment, most, body)),
  };
}
