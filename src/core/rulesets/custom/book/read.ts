import { utf8 } from '../../../proof/bytes.ts';
import { LIMITS } from '../../../rules/limits.ts';
import { isolate } from '../../../rules/sentence.ts';
import { BOOK_LIMITS } from '../limits.ts';
import { SCENES, SLOT } from '../values.ts';
import { fieldsOf, labelFor, spellFieldsOf } from './fields.ts';
import { formulaOf, wholeFormula } from './formula.ts';
import { type Action, type Book, DEALT, type Field, flattened, MOMENTS, type Step } from './model.ts';
import {
  every,
  type Flaw,
  fail,
  inside,
  isMap,
  keysOf,
  lineOf,
  listOf,
  note,
  optional,
  orderedOf,
  type Part,
  required,
  switchOf,
  textOf,
  trying,
  wrongKind,
} from './part.ts';
import { writesOf } from './places.ts';
import { checkName, define, emptyScope, type Meaning, meaningOf, type Scope, type Slotted, widened } from './scope.ts';
import { sourceOf } from './source.ts';
import { stepsOf } from './steps.ts';
import { tableOf } from './tables.ts';
import { wordsOf } from './words.ts';

/** Reads the stored form of a book. A replay reads it again, so what this accepts must keep its meaning. */

export const BOOK_KEYS = ['name', 'credit', 'tables', 'sheet', 'spell', 'harm', 'alerts', 'when', 'actions'] as const;
export const ACTION_KEYS = ['label', 'spell', 'inputs', 'let', 'needs', 'spend', 'approval', 'steps'] as const;

type Names = (readonly [string, Meaning])[];

const TIME: Names = [
  ['round', { is: 'value', type: 'number', slot: SLOT.round }],
  ['scene', { is: 'value', type: 'text', slot: SLOT.scene, options: SCENES }],
];

const TARGETS: Names = [
  ['targets', { is: 'value', type: 'number', slot: SLOT.targets }],
  ['defence', { is: 'row', slot: SLOT.defence, size: LIMITS.targets }],
];

const prefixed = (prefix: string, names: Iterable<Names[number]>): Names =>
  [...names].map(([name, meaning]) => [`${prefix}.${name}`, meaning]);

const written = (steps: readonly Step[]): number =>
  steps.reduce((sum, step) => sum + 1 + (step.kind === 'each' ? step.steps.length : 0), 0);

function actionOf(name: string, action: Part, book: Scope, spellNames: Names): Action {
  checkName(action, name);
  const keys = keysOf(action, ACTION_KEYS);
  const spell = optional(keys.spell, switchOf) ?? keys.spell !== undefined;
  const own: Names = [...spellNames, ['name', { is: 'value', type: 'text', slot: SLOT.spellName }]];
  const scope = widened(book, [...TARGETS, ...(spell ? prefixed('spell', own) : [])]);

  const label = isolate(optional(keys.label, lineOf) ?? labelFor(name));
  const inputs = optional(keys.inputs, (list) => fieldsOf('inputs', list, scope)) ?? [];
  const lets = every(optional(keys.let, orderedOf), ([called, at]) => {
    const { slot, run } = define(scope, at, called, () => {
      const found = wholeFormula(sourceOf(at, scope));
      return { is: 'value' as const, type: found.type, slot: scope.slots++, run: found.run };
    });
    return { slot, value: run };
  });
  const needs = every(
    optional(keys.needs, (list) => listOf(list, '{that, else}')),
    (need) => {
      const parts = keysOf(need, ['that', 'else']);
      const that = formulaOf(required(need, 'that', parts.that), scope, 'flag');
      const words = required(need, 'else', parts.else);
      lineOf(words, BOOK_LIMITS.formula);
      return { that, else: wordsOf(words, scope) };
    },
  );
  const spend = optional(keys.spend, (list) => writesOf('spend', list, scope)) ?? [];
  const approval = optional(keys.approval, (at) => formulaOf(at, scope, 'flag'));
  const steps = optional(keys.steps, (list) => stepsOf(list, scope, 'in an action')) ?? [];
  if (written(steps) > BOOK_LIMITS.writtenSteps) {
    fail(keys.steps as Part, `an action has at most ${BOOK_LIMITS.writtenSteps} steps, counting those inside an each`);
  }
  const aimed =
    TARGETS.some(([called]) => scope.used.has(called)) ||
    flattened(steps).some((step) => 'name' in step && DEALT.includes(step.name));
  return { name, label, spell, inputs, lets, needs, spend, approval, steps, aimed, slots: scope.slots };
}

function defineTables(tables: Part, scope: Scope): void {
  if (!isMap(tables.value)) wrongKind(tables, 'a map of tables by name');
  every(Object.entries(tables.value), ([name, value]) => {
    const table = inside(tables, name, value);
    return define(scope, table, name, () => tableOf(table));
  });
}

function harmOf(list: Part, scope: Scope): Field[] {
  const seen = new Set<string>();
  return every(listOf(list, 'the sheet’s numbers and counters'), (at) => {
    const name = textOf(at);
    const { field } = meaningOf(scope, at, name) as Slotted;
    if (field?.kind !== 'number' && field?.kind !== 'counter') {
      return fail(at, `“${name}” is not a number or a counter of the sheet`);
    }
    if (seen.has(name)) fail(at, 'is given twice');
    seen.add(name);
    return field;
  });
}

function bookOf(whole: Part): Book {
  const keys = keysOf(whole, BOOK_KEYS);
  const name = trying(() => lineOf(required(whole, 'name', keys.name))) ?? '';
  const credit = optional(keys.credit, (at) => lineOf(at, BOOK_LIMITS.formula));
  const scope = emptyScope();
  optional(keys.tables, (tables) => defineTables(tables, scope));
  const spellNames = new Map<string, Meaning>();
  const spell = optional(keys.spell, (list) => spellFieldsOf(list, scope, spellNames)) ?? [];
  const sheet = optional(keys.sheet, (list) => fieldsOf('sheet', list, scope)) ?? [];
  const harm = optional(keys.harm, (list) => harmOf(list, scope)) ?? [];
  const alerts = every(
    optional(keys.alerts, (list) => listOf(list, '{if, say}')),
    (alert) => {
      const parts = keysOf(alert, ['if', 'say']);
      const say = lineOf(required(alert, 'say', parts.say));
      return { if: formulaOf(required(alert, 'if', parts.if), scope, 'flag'), say };
    },
  );

  const inPlay = widened(scope, [...TIME, ...prefixed('spells', spellNames)]);
  const lists = optional(keys.when, (at) => keysOf(at, MOMENTS));
  const when = MOMENTS.map((moment) => [
    moment,
    optional(lists?.[moment], (list) => stepsOf(list, inPlay, 'in when')) ?? [],
  ]);
  const listed = orderedOf(required(whole, 'actions', keys.actions));
  if (listed.length > BOOK_LIMITS.actions)
    fail(keys.actions as Part, `a book has at most ${BOOK_LIMITS.actions} actions`);
  const actions = every(listed, ([called, action]) => actionOf(called, action, inPlay, [...spellNames]));
  return { name, credit, sheet, spell, harm, alerts, when: Object.fromEntries(when), actions, slots: scope.slots };
}

/** The book, or all that is wrong with it. */
export function readBook(stored: unknown): Book | Flaw[] {
  const whole: Part = { value: stored, path: [], flaws: [] };
  const bytes = utf8(JSON.stringify(stored) ?? '').length;
  if (bytes > BOOK_LIMITS.bytes)
    note(whole, `takes ${bytes} bytes as JSON, and a book has at most ${BOOK_LIMITS.bytes}`);
  const book = whole.flaws.length === 0 ? trying(() => bookOf(whole)) : undefined;
  return book && whole.flaws.length === 0 ? book : whole.flaws;
}
