import { BOOK_LIMITS } from '../limits.ts';
import { type Formula, NONE } from '../values.ts';
import { wholeOf } from './formula.ts';
import type { Act, Condition, Count, Step } from './model.ts';
import {
  checkKey,
  every,
  fail,
  giveUp,
  inside,
  integerOf,
  isInteger,
  keysOf,
  kindOf,
  lineOf,
  listOf,
  optional,
  orderedOf,
  type Part,
  required,
  textOf,
} from './part.ts';
import { writesOf } from './places.ts';
import { rollForm } from './roll.ts';
import { define, type Scope, type Slotted, withPosition } from './scope.ts';
import { need, type Source, sourceOf } from './source.ts';
import { wordsOf } from './words.ts';

/** Each kind of step, with the keys that it may have besides its own and `if`. */
export const STEP_KEYS = {
  roll: ['cap'],
  show: [],
  outcome: ['cases'],
  add: [],
  set: [],
  say: [],
  each: ['steps'],
} as const;

type StepKind = keyof typeof STEP_KEYS;
type Keys = Partial<Record<StepKind | 'if' | 'cap' | 'cases' | 'steps', Part>>;

export const STEP_KINDS = Object.keys(STEP_KEYS) as StepKind[];

function conditionOf(at: Part, scope: Scope): Condition {
  const source = sourceOf(at, scope);
  return { holds: wholeOf(source, 'flag'), steps: source.steps };
}

/** Reads up to the `=` of `name = …`, and gives the name. */
function nameIn(source: Source, example: string): string {
  const name = need(source, /[A-Za-z_][A-Za-z0-9_]*(?=[ \t\r\n]*=(?!=))/y, `a name and “=”, as in ${example},`);
  need(source, /=/y, '“=”');
  return name;
}

function knownBeforehand({ part, steps }: Source, what: string): void {
  if (steps.length > 0) {
    fail(part, `${what} cannot name a step: earlier dice may decide whether it is made, in its if, but not what it is`);
  }
}

const stepMeaning = (scope: Scope, more: Partial<Slotted> = {}): Slotted => ({
  is: 'value',
  type: 'number',
  slot: scope.slots++,
  step: true,
  ...more,
});

/** Defines the name of a step once the rest of it has been read. */
function naming<T>(
  scope: Scope,
  at: Part,
  name: string,
  read: () => [T, Partial<Slotted>?],
): T & { name: string; slot: number } {
  let act: T | undefined;
  const { slot } = define(scope, at, name, () => {
    const [made, more] = read();
    act = made;
    return stepMeaning(scope, more);
  });
  return { ...(act as T), name, slot };
}

function roll(step: Part, keys: Keys, scope: Scope): Act {
  const source = sourceOf(keys.roll as Part, scope, 'a name and dice, such as total = 2d6');
  const cap = optional(keys.cap, integerOf);
  return naming(scope, source.part, nameIn(source, 'total = 2d6'), () => {
    const { explodes, fill } = rollForm(source);
    knownBeforehand(source, 'a roll');
    if (explodes && !keys.cap)
      fail(inside(step, 'roll'), 'dice that explode need a cap beside the roll, such as cap: 40');
    const counts: Count[] = [];
    return [{ kind: 'roll' as const, dice: fill, cap, counts }, { counts }];
  });
}

function show(_: Part, keys: Keys, scope: Scope): Act {
  const source = sourceOf(keys.show as Part, scope, 'a name and a formula, such as dc = 8 + level');
  return naming(scope, source.part, nameIn(source, 'dc = 8 + level'), () => [
    { kind: 'show' as const, value: wholeOf(source, 'number'), steps: source.steps },
  ]);
}

function outcome(step: Part, keys: Keys, scope: Scope): Act {
  const at = keys.outcome as Part;
  return naming(scope, at, textOf(at), () => {
    const list = required(step, 'cases', keys.cases);
    const written = orderedOf(list);
    if (written.length > BOOK_LIMITS.options) fail(list, `must have at most ${BOOK_LIMITS.options} cases`);
    if (written.length === 0) fail(list, 'must end with a case that is otherwise');
    const tests = every(written, ([name, one], index): Condition => {
      if (checkKey(one, name) === NONE || isInteger(name) || !/[^ ]/.test(name)) {
        fail(one, `a case is text, and neither “${NONE}” nor a whole number`);
      }
      if (index < written.length - 1) return conditionOf(one, scope);
      return one.value === 'otherwise'
        ? { holds: () => true, steps: [] }
        : fail(one, 'the last case must be otherwise');
    });
    if (tests.length < written.length) giveUp();
    const cases = written.map(([name]) => name);
    const value: Formula<string> = (frame) => cases[tests.findIndex(({ holds }) => holds(frame))] as string;
    const steps = tests.flatMap((test) => test.steps);
    return [
      { kind: 'outcome' as const, value, steps, cases },
      { type: 'text', options: [...cases, NONE] },
    ];
  });
}

function each(step: Part, keys: Keys, scope: Scope): Act {
  const times = optional(keys.each, (at) => {
    const source = sourceOf(at, scope);
    const formula = wholeOf(source, 'number');
    knownBeforehand(source, 'an each');
    return formula;
  });
  const list = required(step, 'steps', keys.steps);
  const steps = withPosition(scope, () => stepsOf(list, scope, 'inside an each'));
  for (const inner of steps) {
    if (inner.kind === 'outcome') scope.names.set(inner.name, { is: 'barred', why: 'is gone once its each has ended' });
    if (inner.kind === 'roll')
      scope.names.set(inner.name, { is: 'value', type: 'number', slot: inner.slot, step: true });
  }
  return times ? { kind: 'each', times, steps } : giveUp();
}

function say(_: Part, keys: Keys, scope: Scope): Act {
  lineOf(keys.say as Part, BOOK_LIMITS.formula);
  return { kind: 'say', words: wordsOf(keys.say as Part, scope) };
}

const writing =
  (kind: 'add' | 'set') =>
  (_: Part, keys: Keys, scope: Scope): Act => ({ kind, writes: writesOf(kind, keys[kind] as Part, scope) });

const READERS = { roll, show, outcome, each, say, add: writing('add'), set: writing('set') } as const;

const ALLOWED = {
  'in an action': STEP_KINDS,
  'inside an each': STEP_KINDS.filter((kind) => kind !== 'each'),
  'in when': ['add', 'set'] as StepKind[],
} as const;

export const kindsAllowed = (where: keyof typeof ALLOWED): readonly StepKind[] => ALLOWED[where];

export function stepsOf(list: Part, scope: Scope, where: keyof typeof ALLOWED): Step[] {
  return every(listOf(list, 'steps'), (step): Step => {
    const kind = kindOf(step, STEP_KINDS, ['if', ...Object.values(STEP_KEYS).flat()]);
    if (!kindsAllowed(where).includes(kind)) fail(inside(step, kind), `there can be no ${kind} ${where}`);
    const keys: Keys = keysOf(step, [kind, 'if', ...STEP_KEYS[kind]]);
    const condition = optional(keys.if, (at) => conditionOf(at, scope));
    return { ...READERS[kind](step, keys, scope), if: condition };
  });
}
