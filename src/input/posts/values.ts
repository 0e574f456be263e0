import { branchesOf, isObject, type JsonSchema } from '../../core/game/json-schema.ts';
import type { Named } from '../../core/rules/contract.ts';
import { invalid } from '../../core/rules/refusal.ts';
import { type Listed, readList } from '../lists.ts';
import { matching } from '../names.ts';
import { wholeNumber } from '../numbers.ts';
import { wordAmong } from '../tidy.ts';
import { unquoted } from './words.ts';

/** From the text of one field to its value, by its schema. Names are left for `prepare` to resolve. */

const SWITCHES: Readonly<Record<string, boolean>> = {
  yes: true,
  true: true,
  on: true,
  no: false,
  false: false,
  off: false,
};
const NULLS = ['clear', 'null'];

const hasType = ({ type }: JsonSchema, wanted: string): boolean => [type].flat().includes(wanted);

function numberFor(field: string, schema: JsonSchema, text: string): number | string {
  const { minimum = -Infinity, maximum = Infinity, 'x-names': names = [] } = schema;
  if (schema['x-reference']) return text;
  const named = names.indexOf(wordAmong(names, text) ?? '');
  // An entry is often written as “#12”.
  const number = named >= 0 ? minimum + named : wholeNumber(text.replace(/^#/, ''));
  if (number === undefined) return invalid(field, `must be a whole number, not “${text.slice(0, 80)}”`);
  if (number < minimum) invalid(field, `must be at least ${minimum}`);
  return number > maximum ? invalid(field, `must be at most ${maximum}`) : number;
}

function scalarFor(field: string, branches: readonly JsonSchema[], text: string): unknown {
  const given = branches.filter(({ type }) => type !== 'null');
  // Of a name or a whole object, a line gives the name.
  const schema = given.find(({ type }) => type === 'string') ?? given[0] ?? {};
  if (branches.some((branch) => hasType(branch, 'null')) && wordAmong(NULLS, text)) return null;
  // A word of ours may end a sentence.
  const among = (words: readonly unknown[]): string =>
    wordAmong(words, text.replace(/[.!]$/, '')) ?? invalid(field, `must be one of ${words.join(', ')}`);
  if (schema.enum) return among(schema.enum);
  if (hasType(schema, 'boolean')) return SWITCHES[among(Object.keys(SWITCHES))];
  if (hasType(schema, 'object')) return invalid(field, 'must be written as JSON');
  return hasType(schema, 'integer') ? numberFor(field, schema, text) : text;
}

/** People write “at the warden and Hexer.” where the table has Warden and Hexer. */
function asKnown(known: readonly Named[], item: Listed): Listed[] {
  const spelled = (name: string): string | undefined =>
    [name, name.replace(/[.!]$/, '')]
      .flatMap((whole) => [whole, whole.replace(/^and /i, ''), whole.replace(/^(?:and )?the /i, '')])
      .find((way) => matching(known, way).length > 0);
  const names = spelled(item.name) ? [spelled(item.name)] : item.name.split(/ (?:and|&) /i).map(spelled);
  return item.number === undefined && names.every(Boolean) ? names.map((name) => ({ name: name as string })) : [item];
}

function listed(field: string, typed: string, known: readonly Named[], numbered: boolean): Listed[] {
  // Marks around the whole list are there for its spaces, unless it is one name.
  const whole = unquoted(typed);
  const text = matching(known, whole).length > 0 ? `"${whole}"` : whole;
  return readList(field, text, known, numbered).flatMap((item) =>
    asKnown(known, { ...item, name: unquoted(item.name) }),
  );
}

function listFor(field: string, { items }: JsonSchema, typed: string, known: readonly Named[]): unknown[] {
  const branches = isObject(items) ? branchesOf(items) : [{ type: 'integer' }];
  if (branches.every((branch) => hasType(branch, 'integer'))) {
    const numbers = unquoted(typed).split(/[\s,;]+/);
    return numbers.map((text) => scalarFor(field, branches, text));
  }
  // An item may be a name with a number, such as a target that is not at the table and its Abjuration.
  const properties = Object.entries(branches.find((branch) => branch.properties)?.properties ?? {});
  const [name, number] = ['string', 'integer'].map((type) => properties.find(([, one]) => one.type === type)?.[0]);
  const pair = properties.length === 2 && name !== undefined && number !== undefined;
  // What needs only a name, such as a rulebook's spell, is filled in from there.
  if (branches.some(({ required }) => required?.join() === 'name'))
    return listed(field, typed, [], false).map((item) => item.name);
  return listed(field, typed, known, pair).map((item) =>
    pair && item.number !== undefined
      ? { [name]: item.name, [number]: item.number }
      : scalarFor(field, branches, item.name),
  );
}

function recordFor(field: string, typed: string, known: readonly Named[]): Record<string, number> {
  const pairs = listed(field, typed, known, true).map(({ name, number }): [string, number] => [
    name,
    number ?? invalid(field, `needs a number for each name, as in “${name.slice(0, 80)}: 2”`),
  ]);
  const record = Object.fromEntries(pairs);
  return Object.keys(record).length < pairs.length ? invalid(field, 'gives a name twice') : record;
}

/** Deeper than any command, and far short of what would overflow the stack. */
const MOST_BRACKETS = 500;

function jsonFor(field: string, typed: string): unknown {
  const whole = (key: string, value: unknown): unknown => {
    const bad = typeof value === 'string' ? !value.isWellFormed() : value === Infinity || value === -Infinity;
    if (bad || key === '__proto__' || !key.isWellFormed()) throw new SyntaxError();
    return value;
  };
  if (typed.split(/[[{]/).length > MOST_BRACKETS) invalid(field, 'holds too much for one line');
  try {
    return JSON.parse(typed.replace(/[“”]/g, '"'), whole);
  } catch {
    return invalid(field, 'is not JSON');
  }
}

/** `known` are the casters and foes, whose names may hold commas. Throws a `Refusal` for text of the wrong kind. */
export function valueFor(field: string, schema: JsonSchema, typed: string, known: readonly Named[]): unknown {
  const branches = branchesOf(schema);
  const [list, object] = ['array', 'object'].map((type) => branches.find((branch) => hasType(branch, type)));
  if ((list ?? object) && /^(?:\{|\[\s*[{"“\d\]])/.test(typed)) return jsonFor(field, typed);
  if (object?.propertyNames && branches.length === 1) return recordFor(field, typed, known);
  if (!list) return scalarFor(field, branches, unquoted(typed));
  const items = listFor(field, list, typed, known);
  return items.length === 1 && branches.some((branch) => hasType(branch, 'integer')) ? items[0] : items;
}
