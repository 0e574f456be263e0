import { BOOK_LIMITS } from '../limits.ts';
import { type Formula, lengthOf } from '../values.ts';
import { formulaOf, index } from './formula.ts';
import type { Field, Place, Write } from './model.ts';
import { either, every, fail, orderedOf, type Part, textOf } from './part.ts';
import { meaningOf, type Scope } from './scope.ts';
import { need, needEnd, sourceFrom, take } from './source.ts';
import { wordsOf } from './words.ts';

/** What `spend`, `add` and `set` write, and where. */

type Verb = 'spend' | 'add' | 'set';

function placeOf(verb: Verb, key: string, at: Part, scope: Scope): Place {
  if (lengthOf(key) > BOOK_LIMITS.formula) fail(at, `a place has at most ${BOOK_LIMITS.formula} characters`);
  const source = sourceFrom(at, scope, key);
  const name = need(
    source,
    /(?:spells?\.)?[A-Za-z][A-Za-z0-9]*/y,
    'a field, row[formula], spell.field or spells.field',
  );
  const meaning = meaningOf(scope, at, name);
  const fields = meaning.is === 'row' ? meaning.fields : meaning.is === 'value' && meaning.field && [meaning.field];
  if (!fields) return fail(at, `“${name}” cannot be changed: only the fields of the sheet and of its spells can`);
  const position =
    meaning.is === 'row' && take(source, /(?=\[)/y) !== undefined ? index(source, name, 'number') : undefined;
  needEnd(source, 'the end of the place');

  const on = name.includes('.') ? (name.split('.')[0] as Place['on']) : 'sheet';
  const [{ kind, type }] = fields as [Field];
  if (kind === 'formula' || kind === 'dice') fail(at, `a ${kind} field cannot be changed by a book`);
  if (on !== 'sheet' && type === 'text') fail(at, 'only the numbers and flags of a spell can be changed');
  if (verb !== 'set' && type !== 'number') fail(at, `${verb} takes a number or a counter. Use set`);
  if (verb === 'spend' && (on === 'spells' || (meaning.is === 'row' && !position))) {
    fail(at, 'spend takes one place, not a whole row or every spell');
  }
  return { on, fields, position };
}

function valueFor({ type, options: among }: Field, at: Part, scope: Scope): Formula {
  if (type !== 'text') return formulaOf(at, scope, type);
  const name = textOf(at, BOOK_LIMITS.formula);
  if (among && !/[{}]/.test(name) && !among.includes(name)) {
    fail(at, `“${name}” is not one of its options: ${either(among)}. A formula goes in {braces}`, { name, among });
  }
  return wordsOf(at, scope);
}

export const writesOf = (verb: Verb, list: Part, scope: Scope): Write[] =>
  every(orderedOf(list), ([key, at]) => {
    const place = placeOf(verb, key, at, scope);
    return { place, value: valueFor(place.fields[0] as Field, at, scope) };
  });
