import { highestTotal, type PlainDice, repeatDice } from '../plain-dice.ts';
import { cut, type Formula, MOST, SLOT, type Type, type Value } from '../values.ts';
import { chained, type Link } from './arithmetic.ts';
import { checkText, either, fail, type Part } from './part.ts';
import { meaningOf, type Row, type Scope, type Table } from './scope.ts';
import { expected, need, needEnd, nested, numberIn, type Source, sourceOf, take } from './source.ts';

/** Reads a formula, checks its types and makes it a function, all in one pass. Each rule of the grammar is a function. */

export interface Typed {
  readonly type: Type;
  readonly run: Formula;
  /** If it names a choice, an outcome or `scene`. */
  readonly options?: readonly string[];
  /** If it is a name. */
  readonly slot?: number;
  /** If it is quoted text. */
  readonly quoted?: string;
}

interface ValueOf {
  number: number;
  flag: boolean;
  text: string;
  dice: PlainDice;
}

export const A_TYPE: Readonly<Record<Type, string>> = {
  number: 'a number',
  flag: 'a flag',
  text: 'text',
  dice: 'dice',
};

const word = (text: string): RegExp => new RegExp(`${text}(?![A-Za-z0-9])`, 'y');
const [IF, THEN, ELSE, IN] = [word('if'), word('then'), word('else'), word('in')];
const [OR, AND, NOT] = [word('or'), word('and'), word('not')];
const A_NAME = /(?!(?:if|then|else|or|and|not|in)(?![A-Za-z0-9]))(?:spell\.)?[A-Za-z][A-Za-z0-9]*/y;

export function typed<T extends Type>({ part }: Source, found: Typed, type: T, what: string): Formula<ValueOf[T]> {
  if (found.type !== type) fail(part, `${what} ${A_TYPE[type]}, not ${A_TYPE[found.type]}`);
  return found.run as Formula<ValueOf[T]>;
}

const fixed = (type: Type, value: Value): Typed => ({ type, run: () => value });

export function formula(source: Source): Typed {
  if (!take(source, IF)) return joined(source, 'or');
  return nested(source, () => {
    const holds = typed(source, formula(source), 'flag', '“if” takes');
    need(source, THEN, '“then”');
    const { type, run: yes } = formula(source);
    need(source, ELSE, '“else”');
    const no = typed(source, formula(source), type, '“else” must match “then” and give');
    return { type, run: (frame) => (holds(frame) ? yes(frame) : no(frame)) };
  });
}

function joined(source: Source, joint: 'or' | 'and'): Typed {
  const operand = (): Typed => (joint === 'or' ? joined(source, 'and') : test(source));
  let left = operand();
  while (take(source, joint === 'or' ? OR : AND)) {
    const a = typed(source, left, 'flag', `“${joint}” takes`);
    const b = typed(source, operand(), 'flag', `“${joint}” takes`);
    left = { type: 'flag', run: joint === 'or' ? (frame) => a(frame) || b(frame) : (frame) => a(frame) && b(frame) };
  }
  return left;
}

function checkComparable({ part }: Source, a: Typed, b: Typed): void {
  if (a.type === 'dice' || b.type === 'dice') fail(part, 'dice cannot be compared, though most(dice) can');
  if (a.type !== b.type) {
    const quotes = a.type === 'text' || b.type === 'text' ? ". Text goes in 'single quotes'" : '';
    fail(part, `${A_TYPE[a.type]} cannot be compared with ${A_TYPE[b.type]}${quotes}`);
  }
  const [among, name] = [a.options ?? b.options, a.quoted ?? b.quoted];
  if (among && name !== undefined && !among.includes(name)) {
    fail(part, `'${name}' is not one of its options: ${either(among)}`, { name, among });
  }
}

type Numeric = Formula<number>;

const ORDERS: Readonly<Record<string, (a: Numeric, b: Numeric) => Formula<boolean>>> = {
  '<': (a, b) => (frame) => a(frame) < b(frame),
  '<=': (a, b) => (frame) => a(frame) <= b(frame),
  '>': (a, b) => (frame) => a(frame) > b(frame),
  '>=': (a, b) => (frame) => a(frame) >= b(frame),
};

function listed<T>(source: Source, item: () => T): T[] {
  return nested(source, () => {
    const items = [item()];
    while (take(source, /,/y)) items.push(item());
    need(source, /\)/y, '“,” or “)”');
    return items;
  });
}

function test(source: Source): Typed {
  if (take(source, NOT)) {
    const inner = nested(source, () => typed(source, test(source), 'flag', '“not” takes'));
    return { type: 'flag', run: (frame) => !inner(frame) };
  }
  const left = arithmetic(source);
  const a = left.run;
  const other = (): Formula => {
    const right = arithmetic(source);
    checkComparable(source, left, right);
    return right.run;
  };
  if (take(source, IN)) {
    need(source, /\(/y, '“(” and a list');
    const others = listed(source, other);
    const run: Formula = (frame) => {
      const value = a(frame);
      return others.some((b) => b(frame) === value);
    };
    return { type: 'flag', run };
  }
  const sign = take(source, /[=!]=|[<>]=?/y);
  if (!sign) return take(source, /(?==)/y) === undefined ? left : expected(source, '“==”, which compares,');
  const b = other();
  const order = ORDERS[sign];
  if (order) return { type: 'flag', run: order(typed(source, left, 'number', `“${sign}” takes`), b as Numeric) };
  return { type: 'flag', run: sign === '==' ? (frame) => a(frame) === b(frame) : (frame) => a(frame) !== b(frame) };
}

/** Both `sum` and `product`. */
function arithmetic(source: Source): Typed {
  const first = unary(source);
  const links: Link[] = [];
  for (let sign = take(source, /[-+*/%]/y); sign; sign = take(source, /[-+*/%]/y)) {
    const what = `“${sign}” takes`;
    if (links.length === 0) links.push({ sign: '+', slot: first.slot, run: typed(source, first, 'number', what) });
    const next = unary(source);
    links.push({ sign, slot: next.slot, run: typed(source, next, 'number', what) });
  }
  return links.length > 0 ? { type: 'number', run: chained(links) } : first;
}

function closedBy(source: Source, bracket: ')' | ']'): Typed {
  const inner = nested(source, () => formula(source));
  need(source, bracket === ')' ? /\)/y : /]/y, `“${bracket}”`);
  return inner;
}

function unary(source: Source): Typed {
  if (take(source, /-/y)) {
    const inner = nested(source, () => typed(source, unary(source), 'number', '“-” takes'));
    return { type: 'number', run: (frame) => 0 - inner(frame) };
  }
  if (take(source, /\d+[dD][\d(F%]/y))
    fail(source.part, 'a formula rolls no dice. Roll them in a roll step, and use its name');
  if (take(source, /\d*\.\d/y)) fail(source.part, 'a book has only whole numbers');
  const digits = take(source, /\d+/y);
  if (digits) return fixed('number', numberIn(source, digits));
  const quoted = take(source, /'[^']*'/y)?.slice(1, -1);
  if (quoted !== undefined) return { ...fixed('text', checkText(source.part, quoted)), quoted };
  if (take(source, /\(/y)) return closedBy(source, ')');
  if (take(source, /(?=["'\u2018-\u201d])/y) !== undefined) expected(source, "text between two plain 'single quotes'");
  if (take(source, IF)) fail(source.part, 'an “if” inside a sum or a comparison needs brackets around it');
  const name = need(source, A_NAME, 'a number, a name or “(”');
  if (name === 'true' || name === 'false') return fixed('flag', name === 'true');
  if (name === 'full') return fixed('number', MOST);
  const call = FUNCTIONS.get(name);
  if (!call) return named(source, name);
  need(source, /\(/y, `“(” after ${name}`);
  return call(source);
}

/** `[formula]`, after the name of a row or a table. */
export function index<T extends Type>(source: Source, name: string, type: T): Formula<ValueOf[T]> {
  need(source, /\[/y, `“[” and ${A_TYPE[type]}, to pick from ${name},`);
  return typed(source, closedBy(source, ']'), type, `${name}[…] takes`);
}

function inRow(source: Source, name: string, { slot, size }: Row): Typed {
  const position = index(source, name, 'number');
  source.reads.push(...Array.from({ length: size }, (_, offset) => slot + offset));
  const run: Formula = (frame) => {
    const at = position(frame);
    return at >= 1 && at <= size ? (frame[slot + at - 1] as number) : 0;
  };
  return { type: 'number', run };
}

function inTable(source: Source, name: string, { type, levels, cell }: Table): Typed {
  const keys = levels.map((level): Formula => index(source, name, level));
  return { type, run: (frame) => cell(keys.map((key) => key(frame))) };
}

function named(source: Source, name: string): Typed {
  if (!source.scope.names.has(name) && take(source, /\(/y)) {
    const among = [...FUNCTIONS.keys()];
    fail(source.part, `“${name}” is not a function. Use ${either(among)}`, { name, among });
  }
  const meaning = meaningOf(source.scope, source.part, name);
  if (meaning.is !== 'value') {
    const found = meaning.is === 'row' ? inRow(source, name, meaning) : inTable(source, name, meaning);
    return take(source, /\[/y) ? fail(source.part, `${name} has no further level to pick from`) : found;
  }
  if (take(source, /\[/y)) fail(source.part, `“${name}” is neither a row nor a table`);
  const { type, slot, options, step } = meaning;
  source.reads.push(slot);
  if (step) source.steps.push(slot);
  return { type, options, slot, run: (frame) => frame[slot] as Value };
}

function argumentsOf(source: Source, name: string, types: readonly Type[]): Formula[] {
  const given = listed(source, () => formula(source));
  if (given.length !== types.length)
    fail(source.part, `${name} takes ${types.map((type) => A_TYPE[type]).join(' and ')}`);
  return given.map((one, at) => typed(source, one, types[at] as Type, `${name} takes`));
}

function extreme(source: Source, name: 'min' | 'max'): Typed {
  const numbers = listed(source, () => typed(source, formula(source), 'number', `${name} takes`));
  if (numbers.length < 2) fail(source.part, `${name} takes two numbers or more`);
  const pick = Math[name];
  return { type: 'number', run: numbers.reduce((a, b) => (frame) => pick(a(frame), b(frame))) };
}

/** The count gets a slot of its own, which its roll fills. */
function count(source: Source): Typed {
  const { part, scope, reads } = source;
  const name = need(source, A_NAME, 'the name of a roll');
  const roll = meaningOf(scope, part, name);
  if (roll.is !== 'value' || !roll.counts) {
    return fail(
      part,
      `count takes the name of a roll step, and not one of an each that has ended. “${name}” is neither`,
    );
  }
  need(source, /,/y, '“,” and the lowest face to count');
  const [read, steps] = [reads.length, source.steps.length];
  const [low, high] = argumentsOf(source, 'after its roll, count', ['number', 'number']) as [Numeric, Numeric];
  if (source.steps.length > steps || reads.slice(read).includes(SLOT.n)) {
    fail(part, 'the bounds of count cannot name a step or n');
  }
  const slot = scope.slots++;
  roll.counts.push({ slot, low, high });
  source.steps.push(slot);
  return { type: 'number', run: (frame) => frame[slot] as number };
}

const FUNCTIONS = new Map<string, (source: Source) => Typed>([
  ['min', (source) => extreme(source, 'min')],
  ['max', (source) => extreme(source, 'max')],
  ['count', count],
  [
    'repeat',
    (source) => {
      const [dice, times] = argumentsOf(source, 'repeat', ['dice', 'number']) as [Formula<PlainDice>, Numeric];
      return { type: 'dice', run: (frame) => repeatDice(dice(frame), times(frame)) };
    },
  ],
  [
    'most',
    (source) => {
      const [dice] = argumentsOf(source, 'most', ['dice']) as [Formula<PlainDice>];
      return { type: 'number', run: (frame) => cut(highestTotal(dice(frame))) };
    },
  ],
]);

/** A formula that takes up the rest of its source. */
export function wholeFormula(source: Source): Typed {
  const found = formula(source);
  needEnd(source, 'an operator or the end of the formula');
  return found;
}

export const wholeOf = <T extends Type>(source: Source, type: T): Formula<ValueOf[T]> =>
  typed(source, wholeFormula(source), type, 'must give');

export const formulaOf = <T extends Type>(part: Part, scope: Scope, type: T): Formula<ValueOf[T]> =>
  wholeOf(sourceOf(part, scope), type);
